"""What the lines under a heading, taken together, say about it."""

from collections.abc import Callable

from engine.extraction.lines import Kind, Line
from engine.extraction.sentences import is_about_parties, is_feature, is_measured, is_named_value
from engine.extraction.titles import Scope, heading_names_goods, read_title


def are_dealings(lines: list[Line], test: Callable[[str], bool] = is_about_parties) -> bool:
    """Whether a list is contract terms or instructions to bidders."""
    texts = _statements(lines)
    return 2 * sum(map(test, texts)) > len(texts) and 3 * sum(map(is_measured, texts)) <= len(texts)


def are_parameters(lines: list[Line]) -> bool:
    texts = statements(lines)
    measured = sum(map(is_measured, texts))
    return measured > 1 and 3 * measured >= len(texts) and not is_about_parties(texts[0])


def are_features(lines: list[Line]) -> bool:
    """Whether they say what goods do or measure, as under a program's 人员管理."""
    texts = _statements(_unpacked(lines))
    if len(texts) == 1:
        return is_feature(texts[0]) or (is_measured(texts[0]) and is_named_value(texts[0]))
    return 2 * sum(is_feature(text) or is_measured(text) for text in texts) > len(texts) and not are_dealings(lines)


def are_goods(lines: list[Line]) -> bool:
    lines = _unpacked(lines)
    return 2 * sum(line.is_name or (bool(line.children) and heading_names_goods(line.text)) for line in lines) > len(
        lines
    )


def goods_share(lines: list[Line]) -> float:
    titles = ((line.text, read_title(line.text)) for line in lines if line.children)
    headings = [text for text, title in titles if title and not title.leads_away]
    return sum(map(heading_names_goods, headings)) / len(headings) if headings else 0


def describe_goods(lines: list[Line]) -> bool:
    """Whether they are parameters, or open with a bare 技术参数 as the description of any goods does."""
    titles = (read_title(line.text) for line in lines if line.children)
    return are_parameters(lines) or any(title and not title.name and title.scope is Scope.TECHNICAL for title in titles)


def holds_specification(lines: list[Line]) -> bool:
    """Whether they are numbered sections, a technical one among them."""
    titles = [title for line in lines if line.number and line.children and (title := read_title(line.text))]
    return len(titles) > 2 and any(title.scope is Scope.TECHNICAL for title in titles)


def statements(lines: list[Line]) -> list[str]:
    """The text of all the lines that are not headings, at any depth."""
    return _statements(lines) + [text for line in lines if line.children for text in statements(line.children)]


def are_sections(lines: list[Line]) -> bool:
    return not _statements(lines) and any(line.kind is Kind.TEXT for line in lines)


def _unpacked(lines: list[Line]) -> list[Line]:
    return [line for block in lines for line in (block.children if block.kind is Kind.TABLE else [block])]


def _statements(lines: list[Line]) -> list[str]:
    """The text of the lines that are not headings."""
    return [
        line.text
        for line in lines
        if line.kind in (Kind.TEXT, Kind.VALUE) and not (line.children and read_title(line.text))
    ]
