from engine.summarizing.beam import Written
from engine.summarizing.passage import read_passage
from engine.summarizing.splices import doubt_of, with_pauses

PASSAGE = read_passage("厂长表示，新建的仓库已经投入使用，今年节省了运费。供应商调整了包装材料的价格。")


def title(*parts):
    """Each part is a stretch of the source, or a free word in a list. Every step is as surprising as the next."""
    pieces = []
    for part in parts:
        start = PASSAGE.text.find(part[0] if isinstance(part, list) else part)
        pieces += part if isinstance(part, list) else range(*PASSAGE.words_in(start, start + len(part)))
    return Written(tuple(pieces), (2.0,) * (len(pieces) + 1))


def doubt(*parts):
    return doubt_of(title(*parts), PASSAGE, 1)


def test_a_whole_clause_is_not_doubted():
    assert doubt("新建的仓库已经投入使用") == 0


def test_leaving_out_a_modifier_is_safer_than_stopping_short():
    assert 0 < doubt("新建的仓库", "投入使用") < doubt("供应商调整了包装材料")


def test_a_clause_that_only_leads_up_to_the_next_is_doubted():
    assert doubt("厂长表示") > 2


def test_a_speaker_is_safer_than_a_name_from_another_sentence():
    assert doubt("厂长", ["："], "新建的仓库已经投入使用") < doubt("供应商", ["："], "新建的仓库已经投入使用")


def test_a_subject_is_safer_with_a_verb_of_its_own_sentence():
    assert doubt("新建的仓库", "节省了运费") < doubt("新建的仓库", "调整了包装材料的价格")


def test_two_statements_get_a_comma():
    joined = with_pauses(title("新建的仓库已经投入使用", "供应商调整了包装材料的价格"), PASSAGE)
    assert joined.text(PASSAGE) == "新建的仓库已经投入使用，供应商调整了包装材料的价格"
    assert len(joined.costs) == len(joined.pieces) + 1
