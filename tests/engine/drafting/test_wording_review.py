import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drafting.model import BLANK
from engine.drafting.review import review_wording

FILL_IN = f"{BLANK}（写明性能指标）"


@pytest.mark.parametrize(
    ("text", "kinds", "rewording"),
    [
        ("采用德国进口西门子电机，功率≥2kW", ["origin", "brand"], "采用电机，功率≥2kW"),
        ("断路器选用施耐德、ABB或同档次品牌产品", ["brand", "brand"], f"断路器选用{FILL_IN}"),
        ("品牌：某某、某甲", ["brand"], FILL_IN),
        ("空调为美的品牌", ["brand"], f"空调为{FILL_IN}"),
        ("性能不低于S5560", ["model"], FILL_IN),
        ("性能不低于Ｓ５５６０", ["model"], FILL_IN),
        ("型号：某某安全网关V7", ["model"], FILL_IN),
        ("主机：CPU≥i5、内存≥8G", ["model"], f"主机：{FILL_IN}、内存≥8G"),
        ("带自动排渣，须提供发明专利证书", ["patent"], "带自动排渣"),
        ("轴承为进口轴承", ["origin"], "轴承为轴承"),
        ("产地：山城", ["origin"], FILL_IN),
        ("压缩机为国际一线品牌", ["vague"], f"压缩机为{FILL_IN}"),
        ("采用先进的变频控制，噪音低", ["vague", "vague"], f"采用变频控制，噪声≤{BLANK}dB(A)"),
    ],
)
def test_finds_and_rewords(text, kinds, rewording):
    findings = review_wording(text)
    assert [finding.kind for finding in findings] == kinds
    assert findings[0].rewording == rewording
    assert all(finding.quote in finding.reason and "条" in finding.rule for finding in findings)
    assert [finding.points_to_supplier for finding in findings] == [kind != "vague" for kind in kinds]


@pytest.mark.parametrize(
    "text",
    [
        "符合GB4806.9-2016、GB/T 4208、ISO9001、IEC61850和IEEE802.3",
        "材质SUS304、S30408或Q235B，优质碳素结构钢",
        "RS485、RJ45、USB3.0、DDR4-3200、DN100、IP65、AC220V、PT100，制冷剂R410A",
        "水泵进口压力≥0.2MPa，进口温度≤40℃，进出口法兰DN50，烟气进口：DN300",
        "本项目不接受进口产品",
        "品牌：不限",
        "不得侵犯第三方的专利权",
        "测定原理光电比色法，优美的界面，最高档噪声≤60dB",
        "物料先进先出，安装前先进行清洗",
        "符合美国FDA标准和德国DIN 5510",
        "型号：KYN28-12；电缆YJV22-3×120",
        "外形L1200×W800×H900mm",
        "兼容Intel和AMD处理器",
    ],
)
def test_leaves_look_alikes_alone(text):
    assert review_wording(text) == []


@given(
    st.lists(
        st.sampled_from([*"，、：（）。 \n的为", "进口", "华为", "S5560", "先进", "专利", "型号", "品牌", "i5", "泵"])
    )
)
def test_quotes_are_in_the_text_and_rewordings_are_printable(parts):
    text = "".join(parts)
    for finding in review_wording(text):
        assert finding.quote in text
        assert finding.rewording.strip() and "\0" not in finding.rewording
