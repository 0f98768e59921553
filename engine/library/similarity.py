"""The index that picks a document's likely neighbours: TF-IDF over each specification's commonest character pairs."""

from itertools import groupby
from operator import itemgetter

from engine.library.database import Library
from engine.library.documents import passages
from engine.library.specification import Sketch, sketch_of, specification_lines
from engine.progress import Progress, no_progress

_HASH_BITS = 18
_CHUNK = 200  # documents scored at a time, which keeps the arrays in the processor's cache


def stored_specification(library: Library, document_id: int) -> list[str]:
    sql = """SELECT items.id, name, text FROM items JOIN clauses ON item_id = items.id
        WHERE document_id = ? ORDER BY items.id, paragraph, clauses.id"""
    by_item = groupby(library.read(sql, [document_id]), key=itemgetter(0, 1))
    goods = [(name, [row[2] for row in rows]) for (_, name), rows in by_item]
    return specification_lines(goods, lambda: (passage.text for passage in passages(library, document_id)))


def store_sketch(library: Library, document_id: int, sketch: Sketch) -> None:
    with library.write("cache") as db:
        sql = "INSERT OR REPLACE INTO similarity_index SELECT id, ?, ? FROM documents WHERE id = ?"
        db.conn.execute(sql, [*sketch, document_id])


def candidates(library: Library, lines: list[str], limit: int, progress: Progress = no_progress) -> dict[int, float]:
    """The ids of the documents most like `lines`, best first, each with its cosine."""
    import numpy as np

    def slots(sketches: list[Sketch]) -> np.ndarray:
        pairs = np.frombuffer(b"".join(sketch.bigrams for sketch in sketches), "<u4")
        return ((pairs * np.uint32(2654435761)) >> (32 - _HASH_BITS)).astype(np.intp)

    def frequencies(sketches: list[Sketch]) -> np.ndarray:
        return np.sqrt(np.frombuffer(b"".join(sketch.counts for sketch in sketches), np.uint8), dtype=np.float32)

    indexed = _all_sketches(library, progress)
    if not indexed:
        return {}
    ids, sketches = list(indexed), list(indexed.values())
    chunks = [sketches[start : start + _CHUNK] for start in range(0, len(sketches), _CHUNK)]
    holders = sum(np.bincount(slots(chunk), minlength=1 << _HASH_BITS) for chunk in chunks)
    idf = np.log((len(ids) + 2) / (holders + 1)).astype(np.float32)
    wanted = [sketch_of(lines)]
    query = np.zeros_like(idf)
    query[slots(wanted)] = frequencies(wanted) * idf[slots(wanted)]
    query /= max(float(np.linalg.norm(query)), 1e-9)

    def cosines(chunk: list[Sketch]) -> np.ndarray:
        places = slots(chunk)
        weights = frequencies(chunk) * idf[places]
        starts = np.cumsum([0, *(len(sketch.counts) for sketch in chunk[:-1])])
        return np.add.reduceat(weights * query[places], starts) / np.sqrt(np.add.reduceat(weights**2, starts))

    scores = np.concatenate([cosines(chunk) for chunk in chunks])
    return {ids[place]: float(scores[place]) for place in np.argsort(-scores, kind="stable")[:limit]}


def _all_sketches(library: Library, progress: Progress) -> dict[int, Sketch]:
    """Those of the documents that have any text, after indexing whichever the index lacks."""
    sql = """SELECT id FROM documents WHERE id NOT IN (SELECT document_id FROM similarity_index)
        AND id IN (SELECT document_id FROM passages)"""
    missing = library.read(sql)
    sketches = {row[0]: Sketch(row[1], row[2]) for row in library.read("SELECT * FROM similarity_index")}
    for done, (document_id,) in enumerate(missing):
        progress(done, len(missing), "正在建立相似文档索引")
        sketches[document_id] = sketch_of(stored_specification(library, document_id))
        if not library.read_only:
            store_sketch(library, document_id, sketches[document_id])
    return {document_id: sketch for document_id, sketch in sketches.items() if sketch.counts}
