"""Substring search in Chinese through FTS5.

Text is indexed as overlapping character pairs, so that a two-character word is one token and a longer one a phrase.
The last character of each run is indexed alone, so that a prefix query finds any single character.
Index with `fts5(tokens, content='', tokenize='ascii', prefix='1')`. Changing the tokens needs a migration.
"""

import re
import unicodedata

from engine.text import mend_radicals

_TOKEN = re.compile(r"(?=([^\W_]{1,2}))")


def search_tokens(text: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", mend_radicals(text)).lower().split())
    return " ".join(_TOKEN.findall(plain))


def match_expression(query: str) -> str:
    """An FTS5 query for text that holds every space-separated term; empty if no term has a letter or digit."""
    phrases = []
    for term in query.split():
        tokens = search_tokens(term).split()
        if len(tokens) > 1 and len(tokens[-2]) == 2:
            phrases.append(f'"{" ".join(tokens[:-1])}"')
        elif tokens:
            phrases.append(f'"{" ".join(tokens)}" *')
    return " AND ".join(phrases)
