"""Documents typed as text: a line is a paragraph, and lines that start with | are a table.

In a cell, ¶ starts a paragraph, ^ merges it with the cell above and < with the cell to its left.
A line that starts with ** is bold, and one that starts with =, == or === has a heading style.
A blank line ends a table.
"""

from engine.extraction import extract
from engine.reading.document import Cell, Document, Paragraph, Table


def typed(text, format="docx"):
    blocks, above = [], None
    for line in map(str.strip, text.splitlines()):
        if not line.startswith("|"):
            above = None
            if line.startswith("="):
                level, text = line.split(" ", 1)
                blocks.append(Paragraph(text, outline_level=len(level) - 1))
            elif line:
                blocks.append(Paragraph(line.removeprefix("**"), bold=line.startswith("**")))
            continue
        if above is None:
            blocks.append(Table([]))
        cells, covering = [], []
        for column, content in enumerate(map(str.strip, line[1:].removesuffix("|").split("|"))):
            if content == "^":
                cell = above[column]
                cell.row_span += cell.column == column
            elif content == "<":
                cell = covering[-1]
                cell.column_span += 1
            else:
                cells.append(cell := Cell([Paragraph(part) for part in content.split("¶") if part], column))
            covering.append(cell)
        blocks[-1].rows.append(cells)
        above = covering
    return Document(format, blocks)


def listing(extraction):
    """One line for each clause: `item > component | marker text`."""
    return [
        f"{' > '.join([item.name, *clause.components])} | {clause.marker}{clause.text}"
        for item in extraction.items
        for clause in item.clauses
    ]


def found(text, name=None):
    return listing(extract(typed(text), name))
