import pytest

from engine.summarizing.faithfulness import find_joints, is_faithful
from engine.summarizing.passage import read_passage


def faithful(output, source):
    passage = read_passage(source)
    return is_faithful(output, passage, find_joints(passage))


@pytest.mark.parametrize(
    ("source", "true", "untrue"),
    [
        ("现场检查未发现漏油。", "未发现漏油", "现场漏油"),
        ("接头均无松动。", "接头均无松动", "接头松动"),
        ("現場沒有發現裂紋。", "沒有發現裂紋", "現場發現裂紋"),
        ("怀疑是轴承磨损。", "怀疑是轴承磨损", "轴承磨损"),
        ("如果油泵漏水，立即停机。", "如果油泵漏水", "油泵漏水"),
        ("检查线路，未见线路断开，插头断开。", "插头断开", "线路断开"),
        ("1号泵和2号泵停机。", "2号泵停机", "12号泵停机"),
        ("压力为0.45MPa。", "压力0.45MPa", "压力45MPa"),
        ("压力为0.45MPa。", "压力0.45MPa", "压力0.45mpa"),
        ("The seal is not damaged.", "seal is not damaged", "seal is damaged"),
    ],
)
def test_the_check_tells_a_true_shortening_from_an_untrue_one(source, true, untrue):
    assert faithful(true, source)
    assert not faithful(untrue, source)


def test_a_fault_that_is_also_stated_plainly_may_be_quoted():
    assert faithful("油缸漏油", "油泵未发现漏油，油缸漏油。")


def test_words_that_only_look_like_negations_bind_nothing():
    assert faithful("水箱开裂", "不锈钢水箱开裂。")


def test_a_limit_keeps_its_comparison():
    passage = read_passage("噪声不超过65dB")
    start = find_joints(passage).first_needed(passage.spellings.index("65dB"))
    assert passage.quote(start, len(passage.words)) == "不超过65dB"


def test_a_clause_that_ends_in_a_denial_cannot_be_left_early():
    passage = read_passage("漏油现象未再出现，车辆交付")
    assert not find_joints(passage).closes[passage.spellings.index("漏油")]
