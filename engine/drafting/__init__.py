"""From the library's clauses to a template: item matching, merging, scoring, value advice and wording review."""
