"""What `fanben title` and `fanben summarize` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from app.commands import Row, positive_integer, save_output
from engine.errors import FanbenError
from engine.library.digest import Digest
from engine.progress import Progress
from engine.summarizing.options import Options


def add_shared_arguments(parser: ArgumentParser, default_chars: int) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="记录表（每行一条结果），或一份文档")
    parser.add_argument("--column", metavar="C", help="正文所在的列（默认：文字明显最多的一列）")
    parser.add_argument("--sheet", metavar="NAME", help="工作表（默认：第一张有数据的）")
    parser.add_argument(
        "--max-chars",
        type=positive_integer,
        default=default_chars,
        metavar="N",
        help=f"最多字数（默认 {default_chars}）",
    )
    parser.add_argument("--model", type=Path, metavar="DIR", help="用自己的数据微调过的模型文件夹")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="另存一份带结果列的表（XLSX、DOCX 或 PDF）")


def run_digests(
    arguments: Namespace, progress: Progress, options: Options, heading: str, fields: Callable[[Digest], Row]
) -> Iterator[Row]:
    """The first of `fields` is the result, which `-o` adds under `heading`."""
    from engine.summarizing.sheets import is_sheet, sheet_copy

    path, output = arguments.file, arguments.output
    if output and output.exists() and path.exists() and output.samefile(path):
        raise FanbenError("不能把结果存到原文件上，请换一个文件名")
    results = []
    if is_sheet(path) or (path.suffix.lower() == ".txt" and arguments.column):
        from engine.reading.sheet_table import read_table
        from engine.summarizing.sheets import text_column
        from engine.summarizing.summarizer import load_summarizer

        table = read_table(path, arguments.sheet, progress)
        column, columns, rows = text_column(table, arguments.column), table.columns, table.rows
        digests = load_summarizer(arguments.model).digest_all([row[column] for row in rows], options, progress)
        for number, digest in enumerate(digests, table.first_row):
            results.append(next(iter(fields(digest).values())))
            yield {"row": number, **fields(digest)}
    else:
        from engine.summarizing.documents import digest_source, source_from_file

        source = source_from_file(path, progress)
        row = fields(digest_source(source, arguments.model, options, progress))
        columns, rows, results = ["文件"], [[source.name]], [next(iter(row.values()))]
        card = [{"label": entry.label, "text": entry.text, "page": entry.page} for entry in source.card]
        yield {"row": None, **row, "card": card}
    if output:
        save_output(sheet_copy(path.stem, columns, rows, {heading: results}), output)
