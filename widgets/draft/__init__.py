"""The 范本 page: drafting a template, editing it and printing it."""
