"""Trains the networks that know a fault record, judge its statements and name its problem."""
