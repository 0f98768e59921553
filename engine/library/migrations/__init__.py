"""The library's formats, oldest first. A released migration is never edited: add another."""

from sqlite_utils import Migrations

from engine.library.migrations import m001_documents, m002_records, m003_similarity

MIGRATIONS = Migrations("fanben")
NAMES = []
for _module in (m001_documents, m002_records, m003_similarity):
    NAMES.append(_module.__name__.rpartition(".")[2])
    MIGRATIONS(name=NAMES[-1])(_module.migrate)
