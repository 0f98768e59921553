"""The main job: from the library's clauses to a draft of one equipment type."""

from engine.drafting.advice import keep_to_one_size
from engine.drafting.catalogue import nearest_types
from engine.drafting.facets import attach_facets
from engine.drafting.goods_names import bare_name
from engine.drafting.items import Match, find_matches
from engine.drafting.merging import merge
from engine.drafting.model import Draft, Options, Row, Source
from engine.drafting.row_names import tell_apart
from engine.drafting.rows import rebuild_row
from engine.drafting.scoring import check, measure, rescore
from engine.drafting.sections import arrange
from engine.drafting.similarity import likely_pairs
from engine.drafting.statements import statements_of
from engine.drafting.vectors import library_vectors
from engine.drafting.wordings import group_wordings
from engine.errors import FanbenError
from engine.library.database import Library
from engine.progress import Progress, no_progress


def draft(library: Library, type_name: str, options: Options | None = None, progress: Progress = no_progress) -> Draft:
    """The same library and options always give the same draft."""
    options, type_name = options or Options(), type_name.strip()
    check(options.scoring)
    progress(0, 0, "正在查找同类货物")
    matches = find_matches(library, type_name)
    if not any(match.item.used or options.items.get(match.item.key) for match in matches):
        raise FanbenError(_no_match(library, type_name))
    for match in matches:
        match.item.used = options.items.get(match.item.key, match.item.used)
    used = [match for match in matches if match.item.used]
    projects = len({match.item.project for match in used})
    rows = _rows(library, sources_of(used, progress), type_name, projects, options, progress) if used else []
    rescore(rows, options.scoring)
    notices = ["本范本只有 1 个来源项目，条款和取值未经比较，请逐条核对。"] if projects == 1 else []
    return Draft(type_name, [match.item for match in matches], rows, projects, options.scoring, notices)


def sources_of(matches: list[Match], progress: Progress = no_progress) -> list[Source]:
    sources = []
    components: dict[str, str] = {}
    for done, match in enumerate(matches):
        progress(done, len(matches), "正在整理条款")
        item = match.item
        for stored in match.clauses:
            clause = stored.clause
            component = " / ".join(components.setdefault(bare_name(c), c) for c in clause.components[match.depth :])
            statements, proof = statements_of(clause)
            sources += [
                Source(
                    wording="",
                    name=statement.parameter.name,
                    value=statement.parameter.value,
                    text=clause.text,
                    item=item.name,
                    file=item.file,
                    document_hash=item.document_hash,
                    project=item.project,
                    date=item.date,
                    clause_id=stored.id,
                    page=clause.page,
                    marker=clause.marker,
                    proof=proof,
                    op=statement.parameter.op,
                    numbers=statement.parameter.numbers,
                    unit=statement.parameter.unit,
                    suspect=statement.parameter.warning,
                    form=statement.form,
                    statement=statement.text,
                    topic=statement.topic,
                    heading=clause.category,
                    component=component,
                )
                for statement in statements
            ]
    return sources


def _rows(
    library: Library, sources: list[Source], type_name: str, projects: int, options: Options, progress: Progress
) -> list[Row]:
    vectors = library_vectors(library, progress)
    progress(0, 0, "正在合并相同的参数")
    wordings = group_wordings(sources, type_name)
    groups = merge(wordings, likely_pairs(wordings, vectors), options.rules)
    merged = attach_facets(
        [[source for wording in group for source in wording.sources] for group in groups], options.rules
    )
    rows = []
    for done, group in enumerate(merged):
        progress(done, len(merged), "正在比较历史取值")
        rows.append(rebuild_row(group, "", group[0].component, sole_project=projects == 1))
    keep_to_one_size(rows)
    tell_apart(rows)
    measure(rows, projects)
    return arrange(rows, vectors)


def _no_match(library: Library, type_name: str) -> str:
    if not type_name:
        return "请输入设备类型，例如“洗碗机”"
    nearest = nearest_types(library, type_name)
    advice = f"最接近的类型：{'、'.join(nearest)}" if nearest else "请先导入含有技术要求的招标文件"
    return f"资料库中没有“{type_name[:40]}”。{advice}"
