"""Suppliers' offers checked against a specification."""
