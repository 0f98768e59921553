"""The user's template: what drafting proposed, as the user edited it, with its own copy of every text."""
