import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import FanbenError
from engine.matching.comparison import compare
from engine.matching.features import graph_features, term_similarities
from engine.matching.model import Matcher
from engine.matching.profile import MAX_CHARACTERS
from tests.engine.matching.specimens import BOILERPLATE, CURTAIN, DISHWASHER, OTHER_DISHWASHER, SWITCH, subject

texts = st.lists(st.sampled_from(DISHWASHER + SWITCH + CURTAIN) | st.text(max_size=20), max_size=8).map(
    lambda lines: [*lines, "水泵"]
)


@pytest.fixture(scope="module")
def matcher():
    return Matcher()


def score(matcher, first, second):
    return next(matcher.judge([matcher.graph(matcher.profile(first), matcher.profile(second))])).score


@settings(max_examples=60)
@given(texts, texts)
def test_scores_are_symmetric_and_a_text_matches_itself(matcher, first, second):
    assert 0 <= score(matcher, first, second) == score(matcher, second, first) <= 1
    assert score(matcher, first, first) == 1
    graphs = [matcher.graph(*map(matcher.profile, order)) for order in ((first, second), (second, first))]
    forward, backward = map(graph_features, graphs)
    assert np.allclose(forward.vertices, backward.vertices, atol=1e-5)
    assert np.allclose(forward.whole, backward.whole, atol=1e-3)


def test_like_goods_match_in_other_words_and_unlike_goods_do_not(matcher):
    assert score(matcher, ["洗碗机", *DISHWASHER], ["通道式洗碗机", *OTHER_DISHWASHER]) > 0.5
    assert score(matcher, ["洗碗机", *DISHWASHER], ["交换机", *SWITCH]) < 0.5


def test_shared_boilerplate_is_no_likeness(matcher):
    bare = score(matcher, ["窗帘", *CURTAIN], ["交换机", *SWITCH])
    assert score(matcher, ["窗帘", *BOILERPLATE, *CURTAIN], ["交换机", *BOILERPLATE, *SWITCH]) == bare < 0.5


def test_a_score_does_not_depend_on_its_batch(matcher):
    profiles = [matcher.profile(lines) for lines in (DISHWASHER, OTHER_DISHWASHER, SWITCH + CURTAIN)]
    together = next(matcher.judge([matcher.graph(profiles[0], other) for other in profiles[1:]]))
    assert together.score == pytest.approx(score(matcher, DISHWASHER, OTHER_DISHWASHER), abs=2e-4)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [([], "没有文字"), ([" ", "。。"], "没有文字"), (BOILERPLATE, "通用条款"), (["泵" * (MAX_CHARACTERS + 1)], "万字")],
)
def test_a_text_that_cannot_be_compared_gets_a_message(matcher, lines, cause):
    with pytest.raises(FanbenError, match=cause):
        matcher.profile(lines)


def test_a_folder_without_a_model_gets_a_message(tmp_path):
    with pytest.raises(FanbenError, match="不是比对模型"):
        Matcher(tmp_path)


def test_term_similarities_by_hand():
    first, second = np.array([[2.0, 1, 0]]), np.array([[1.0, 0, 2]])
    found = term_similarities(first, second, np.array([1.0, 2, 2]))
    assert found[0] == pytest.approx([2 / (8 * 17) ** 0.5, 2 / 5, (1 / 2.2 + 2 / 3.2) / 3, 1 / 3, 1 / 2])


def test_concepts_lead_back_to_their_sentences(matcher):
    first, second = subject("甲", {"洗碗机": DISHWASHER}), subject("乙", {"洗碗机": OTHER_DISHWASHER})
    concepts = compare(matcher, first, second).concepts.concepts
    assert any(concept.first and concept.second for concept in concepts)
    for concept in concepts:
        for side, lines in ((first, concept.first), (second, concept.second)):
            for line in lines:
                assert concept.name in line.text.lower()
                assert line.paragraph is None or line.text in side.paragraphs[line.paragraph].text


def test_boilerplate_without_a_telltale_word_is_dropped_and_an_unknown_trade_is_kept(matcher):
    procedure = ["供应商应当按照招标文件的要求编制投标文件。", "3.6.1", "逾期提交的，不予受理。"]
    lathe = ["数控车床", "最大回转直径≥400mm", "床身采用整体铸造，导轨经淬火处理"]
    assert matcher.profile([*BOILERPLATE[:3], *procedure, *lathe, *BOILERPLATE[3:]]).sentences == lathe
