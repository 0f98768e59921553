"""Pairs of tenders and of items from a folder of tenders, split by project.

Tenders are labelled by the manifest's `goods` column, and items by rule from their names. Doubtful pairs are left out.
"""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, cycle
from pathlib import Path

from engine.drafting.goods_names import Relation, TypeName, bare_name
from engine.extraction import extract_file
from engine.library.specification import Goods, goods_of, has_technical_part, specification_lines
from engine.matching.profile import distinct_sentences
from engine.reading.sheet_table import read_table
from engine.text import bigrams, fold, jaccard
from onnx_models.training.matcher.examples import SAME, UNLIKE, Examples, Pair
from onnx_models.training.matcher.words import Boilerplate

MANIFEST = "manifest.tsv"
_COPY, _CONTAINED = 0.999, 0.8
_SPLITS = ("train", "test", "train", "dev", "train", "test", "train", "dev", "test", "train")
_DIVISIBLE = 6  # Goods with fewer projects go whole into one split, which then holds goods that training never met.
_ITEM_PAIRS = 2500
_STOCK_KINDS, _STOCK_LENGTH = 3, 12
# (heading, between clauses). A title or a layout that two texts share says nothing of their goods.
_STYLES = [
    ("{}\n", "\n"),
    ("", "\n"),
    ("", "；"),
    ("{}：", "；"),
    ("{}，", "，"),
    ("{}技术规格书\n", "\n"),
    ("市第二中学新校区{}购置与安装\n", "\n"),
    ("技术规格书\n{}\n", "\n"),
    ("主要技术参数\n", "\n"),
    ("设备\n", "\n"),
]
NamedItem = tuple[str, list[str]]


@dataclass(frozen=True, eq=False)
class Tender:
    file: str
    project: str
    kind: str
    goods: Goods
    paragraphs: list[str]

    @cached_property
    def specification(self) -> str:
        return "\n".join(specification_lines(self.goods, lambda: self.paragraphs))

    @cached_property
    def procedure(self) -> str:
        """The paragraphs that repeat nothing of the clauses."""

        def runs(text: str) -> set[str]:
            return {text[start : start + 8] for start in range(max(1, len(text) - 7))}

        technical = set().union(*(runs(fold(text)) for name, texts in self.goods for text in (name, *texts)))
        return "\n".join(text for text in self.paragraphs if technical.isdisjoint(runs(fold(text))))

    @cached_property
    def items(self) -> list[NamedItem]:
        return [item for item in self.goods if len(bare_name(item[0])) > 1 and has_technical_part([item])]


def read_tenders(folder: Path) -> list[Tender]:
    table = read_table(folder / MANIFEST)
    tenders = []
    for _, row in table.numbered_rows():
        file = row[table.column("file")]
        document, extraction = extract_file(folder / "documents" / file, ocr=False)
        project = extraction.project_number.value if extraction.project_number else file
        goods = goods_of(extraction.items)
        tenders.append(Tender(file, project, row[table.column("goods")], goods, [p.text for p in document.paragraphs]))
    return tenders


def split_by_project(tenders: list[Tender]) -> dict[str, list[Tender]]:
    def shuffled(names: set[str]) -> list[str]:
        return sorted(names, key=lambda name: zlib.crc32(name.encode()))

    split_of: dict[str, str] = {}
    small_kinds = cycle(_SPLITS)
    projects = {kind: {t.project for t in tenders if t.kind == kind} for kind in shuffled({t.kind for t in tenders})}
    for members in sorted(projects.values(), key=len, reverse=True):
        splits = cycle(_SPLITS if len(members) >= _DIVISIBLE else [next(small_kinds)])
        split_of |= dict(zip(shuffled(members), splits, strict=False))
    return {split: [tender for tender in tenders if split_of[tender.project] == split] for split in set(_SPLITS)}


def tender_examples(tenders: list[Tender]) -> Examples:
    """The test projects are left out altogether, even from the counts of terms and of stock sentences."""
    splits = split_by_project(tenders)
    corpus = {tender.project: "\n".join(tender.paragraphs) for tender in splits["train"]}
    train, dev = make_pairs(splits["train"]), make_pairs(splits["dev"])
    return Examples(train, dev, list(corpus.values()), _boilerplate(splits["train"]))


def _boilerplate(tenders: list[Tender]) -> Boilerplate:
    kinds_with = defaultdict(set)
    for tender in tenders:
        for sentence in distinct_sentences(tender.paragraphs + tender.specification.splitlines()):
            kinds_with[fold(sentence).lstrip("0123456789")].add(tender.kind)
    stock = [text for text, kinds in kinds_with.items() if len(kinds) >= _STOCK_KINDS and len(text) >= _STOCK_LENGTH]
    technical = [tender.specification for tender in tenders if has_technical_part(tender.goods)]
    return Boilerplate([tender.procedure for tender in tenders], technical, stock)


def make_pairs(tenders: list[Tender]) -> list[Pair]:
    chance = random.Random(0)
    labelled = [(a, b, same) for a, b in combinations(tenders, 2) if (same := same_goods(a, b)) is not None]
    return [
        *_tender_pairs(labelled, chance),
        *_item_pairs(tenders, chance),
        *_mixed_pairs(labelled, chance),
        *_halves(tenders, chance),
        *_wrapped(tenders, chance),
        *_copies(tenders, chance),
    ]


def same_goods(first: Tender, second: Tender) -> bool | None:
    """None within a project, where one label is part of the other, and where unlike tenders share many items."""
    if first.project == second.project:
        return None
    if first.kind in second.kind or second.kind in first.kind:
        return True if first.kind == second.kind and _common_items(first, second) else None
    return False if _common_items(first, second) < 0.15 else None


def _common_items(first: Tender, second: Tender) -> float:
    fewer, more = sorted(({name for name, _ in tender.goods} for tender in (first, second)), key=len)
    return sum(any(_same_item(name, other) for other in more) for name in fewer) / max(1, len(fewer))


_type_name = cache(TypeName)


@cache
def _same_item(first: str, second: str) -> bool | None:
    relation = max(_type_name(first).relation(second), _type_name(second).relation(first))
    return True if relation >= Relation.VARIANT else False if relation == Relation.UNRELATED else None


def _target(same: bool) -> float:
    return SAME if same else UNLIKE


def _text(goods: Goods) -> str:
    return "\n".join(specification_lines(goods, list))


def _styled(item: NamedItem, style: tuple[str, str]) -> str:
    heading, separator = style
    return heading.format(item[0]) + separator.join(item[1])


def _brief(item: NamedItem, chance: random.Random) -> NamedItem:
    name, clauses = item
    return name, [clause[:30] for clause in chance.sample(clauses, min(len(clauses), chance.randint(0, 3)))]


def _tender_pairs(labelled: list[tuple[Tender, Tender, bool]], chance: random.Random) -> Iterator[Pair]:
    """Whole texts too, so that the model learns to see past the boilerplate that the filters leave."""

    def part(tender: Tender) -> str:
        items = tender.items
        return (
            _text(chance.sample(items, chance.randint(len(items) // 3, len(items))))
            if len(items) > 9
            else tender.specification
        )

    parts = {
        tender: [part(tender) for _ in range(6)] for tender in dict.fromkeys(t for pair in labelled for t in pair[:2])
    }
    for first, second, same in labelled:
        wholes = "\n".join(first.paragraphs), "\n".join(second.paragraphs)
        yield Pair(first.specification, second.specification, _target(same), "tenders")
        yield Pair(*wholes, _target(same), "whole texts")
        for _ in range(16 if same else 1):  # Pairs of like tenders are few.
            yield Pair(chance.choice(parts[first]), chance.choice(parts[second]), _target(same), "parts of tenders")
        for _ in range(4 * same):
            sides = chance.choice([wholes, (wholes[0], second.specification), (first.specification, wholes[1])])
            yield Pair(_thinned(sides[0], 0.2, chance), _thinned(sides[1], 0.2, chance), SAME, "parts of tenders")


def _item_pairs(tenders: list[Tender], chance: random.Random) -> Iterator[Pair]:
    """As many unlike as like, a third of them the likest in wording. Names give the label away, so some have none."""
    items = [(tender.project, item) for tender in tenders for item in tender.items]
    items = list({(project, bare_name(item[0])): (project, item) for project, item in items}.values())
    like: list[tuple[int, int]] = []
    unlike: list[tuple[int, int]] = []
    for i, j in combinations(range(len(items)), 2):
        if items[i][0] != items[j][0] and (same := _same_item(items[i][1][0], items[j][1][0])) is not None:
            (like if same else unlike).append((i, j))
    wording = [bigrams("".join(item[1])) for _, item in items]
    chance.shuffle(like)
    seen: Counter[int] = Counter()
    varied = []
    for i, j in like:  # A few common goods, and text copied between buyers, would otherwise be most of the pairs.
        if max(seen[i], seen[j]) < 8 and jaccard(wording[i], wording[j]) < 0.9:
            seen.update((i, j))
            varied.append((i, j))
    like = varied[:_ITEM_PAIRS]
    pool = chance.sample(unlike, min(len(unlike), 20 * len(like)))
    hardest = sorted(pool[len(like) :], key=lambda pair: -jaccard(wording[pair[0]], wording[pair[1]]))[: len(like) // 3]
    for pairs, same in ((like, True), (pool[: len(like) - len(hardest)] + hardest, False)):
        for i, j in pairs:
            first, second = items[i][1], items[j][1]
            yield Pair(_text([first]), _text([second]), _target(same), "items")
            yield Pair("\n".join(first[1]), "\n".join(second[1]), _target(same), "items without names")
            style = chance.choice(_STYLES)
            yield Pair(_styled(first, style), _styled(second, style), _target(same), "items as typed")
            style = chance.choice([style for style in _STYLES if "{}" in style[0]])
            yield Pair(
                _styled(_brief(first, chance), style),
                _styled(_brief(second, chance), style),
                _target(same),
                "a line or two",
            )


def _mixed_pairs(labelled: list[tuple[Tender, Tender, bool]], chance: random.Random) -> Iterator[Pair]:
    """One item against a tender that buys it among others, or that buys nothing like it."""
    for first, second, same in labelled:
        one, other = chance.sample([first, second], 2)
        for item in chance.sample(one.items, min(len(one.items), 30 if same else 1)):
            answers = {_same_item(item[0], name) for name, _ in other.goods}
            if True in answers or (not same and None not in answers):
                target = _CONTAINED if True in answers else UNLIKE
                yield Pair(_text([item]), other.specification, target, "an item and a tender")


def _halves(tenders: list[Tender], chance: random.Random) -> Iterator[Pair]:
    """Half of an item's clauses against the other half, and against another item's.

    Few trades have two tenders here, and these mostly copy each other. Halves show like goods in unlike words.
    """
    everything = [item for tender in tenders for item in tender.items]
    for tender in tenders:
        long_items = [item for item in tender.items if len(item[1]) >= 8]
        for name, clauses in chance.choices(long_items, k=16 * bool(long_items)):
            shuffled = chance.sample(clauses, len(clauses))
            first, second = shuffled[::2], shuffled[1::2]
            other, rest = chance.choice(chance.choice([tender.items, everything]))
            style = chance.choice(_STYLES)
            other_style = chance.choice([style, chance.choice(_STYLES)])
            if _same_item(name, other) is False:
                half = _styled((name, first), style)
                yield Pair(half, _styled((name, second), other_style), SAME, "halves")
                yield Pair(half, _styled((other, rest), other_style), UNLIKE, "halves")


def _wrapped(tenders: list[Tender], chance: random.Random) -> Iterator[Pair]:
    """Unlike items, each followed by the very same stretch of some tender's procedure."""
    items = [item for tender in tenders for item in chance.sample(tender.items, min(8, len(tender.items)))]
    for tender in tenders * 6 if len(items) > 1 else []:
        first, second = chance.sample(items, 2)
        start, style = chance.randint(0, len(tender.procedure)), chance.choice(_STYLES)
        stretch = tender.procedure[start : start + chance.choice([500, 2000, 8000])]
        if _same_item(first[0], second[0]) is False:
            texts = [f"{_styled(item, style)}\n{stretch}" for item in (first, second)]
            yield Pair(texts[0], texts[1], UNLIKE, "unlike items in one boilerplate")


def _copies(tenders: list[Tender], chance: random.Random) -> Iterator[Pair]:
    for tender in tenders:
        items = chance.sample(tender.items, min(6, len(tender.items)))
        for text in (tender.specification, tender.specification, *(_text([item]) for item in items)):
            yield Pair(text, _thinned(text, chance.uniform(0, 0.2), chance), _COPY, "revisions")


def _thinned(text: str, share: float, chance: random.Random) -> str:
    heading, *lines = text.splitlines()
    return "\n".join([heading, *(line for line in lines if chance.random() >= share)])
