"""`fanben clauses`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import fields

from app.commands import Row, open_library
from engine.extraction.model import Parameter
from engine.progress import Progress
from engine.text import fold

COLUMNS = {"name": "文件", "page": "页", "item": "货物", "marker": "标记", "text": "要求"}
_PARAMETER_FIELDS = [field.name for field in fields(Parameter)]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--item", metavar="X", help="只列出名称、别名或部件含有 X 的货物")
    parser.add_argument("--search", metavar="X", default="", help="只列出含有 X 的要求；多个词用空格分开")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.library.clauses import each_clause, name_parts
    from engine.library.documents import all_documents

    with open_library(arguments) as library:
        wanted = fold(arguments.item or "")

        def named(names: list[str]) -> bool:
            return bool(wanted) and any(wanted in fold(name) for name in names)

        parts = name_parts(library) if arguments.item else []
        whole = {name for name, aliases, _ in parts if named([name, *aliases])}
        holding = {name for name, _, components in parts if named(components)}
        documents = {document.id: document for document in all_documents(library)}
        for stored in each_clause(library, arguments.search, names=[*whole, *holding] if arguments.item else None):
            clause, document = stored.clause, documents.get(stored.document_id)
            if document and (not arguments.item or stored.item in whole or named(clause.components)):
                yield {
                    "file": document.file,
                    "name": document.name,
                    "date": document.date,
                    "page": clause.page,
                    "item": stored.item,
                    "components": clause.components,
                    "category": clause.category,
                    "text": clause.text,
                    "marker": clause.marker,
                    "from_ocr": clause.from_ocr,
                    "parameters": [{key: getattr(p, key) for key in _PARAMETER_FIELDS} for p in clause.parameters],
                }
