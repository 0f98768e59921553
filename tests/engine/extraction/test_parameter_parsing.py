import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.extraction.parameters import parse_parameters, parser, split_proof
from engine.extraction.parameters.parser import passing_values


def brief(text):
    return "; ".join(
        f"{each.name} {each.op} {' '.join(f'{number:g}' for number in each.numbers)} {each.unit}".strip()
        for each in parse_parameters(text)
        if each.numbers
    )


CASES = """
工作频率≥480KHZ； | 工作频率 >= 480 KHZ
环境温度：上限+45℃，下限-20℃ | 环境温度（上限） = 45 ℃; 环境温度（下限） = -20 ℃
效率为市电模式≥92%，节能模式≥97% | 效率（市电模式） >= 92 %; 效率（节能模式） >= 97 %
额定电压：10/√3kV | 额定电压 = 5.7735 kV
支持≥2560*1440分辨率 | 分辨率 >= 2560 1440
可读性0.1mg | 可读性 = 0.1 mg
产能：≥80kg/h | 产能 >= 80 kg/h
a流量：5L/s。b压力2MPa、c水温：60℃ | 流量 = 5 L/s; 压力 = 2 MPa; 水温 = 60 ℃
A相电流≤5A，B相电流≤6A，C相电流≤7A | A相电流 <= 5 A; B相电流 <= 6 A; C相电流 <= 7 A
噪声≤55dB @距离1米 | 噪声 <= 55 dB
工作电压，380V/3kW | 工作电压 = 380 V; 功率 = 3 kW
尺寸：800宽*600深*1800高mm | 尺寸 = 800 600 1800 mm
功率：≥3KW/380V，水箱容积：≥45L | 功率 >= 3 KW; 电压 = 380 V; 水箱容积 >= 45 L
电压/功率：220V/2kW | 电压 = 220 V; 功率 = 2 kW
制冷量(kW)≥12.5 | 制冷量 >= 12.5 kW
额定工频1min耐受电压(kV)：95 | 额定工频1min耐受电压 = 95 kV
12h 零点漂移：≤0.01 mg/L | 12h 零点漂移 <= 0.01 mg/L
直流 1mA 参考电压 66kV | 直流 1mA 参考电压 = 66 kV
泵的效率不得低于78%，轴承温升不应超过35K | 泵的效率 >= 78 %; 轴承温升 <= 35 K
流量Q=120m³/h，扬程H=32m | 流量 = 120 m³/h; 扬程 = 32 m
海拔：1000m及以下 | 海拔 <= 1000 m
质保期不少于三十六个月 | 质保期 >= 36 个月
设计寿命应不少于100,000小时 | 设计寿命 >= 100000 小时
MTBF≥5万小时 | MTBF >= 5 万小时
真空度优于5×10⁻⁴Pa | 真空度 <= 0.0005 Pa
绝缘电阻≥1×10^9Ω | 绝缘电阻 >= 1e+09 Ω
转速波动：≤±2% | 转速波动 <= 2 %
贮存温度：﹣40℃～+70℃ | 贮存温度 range -40 70 ℃
控温范围：5°C–95.5°C | 控温范围 range 5 95.5 °C
输入频率：(45~65)Hz | 输入频率 range 45 65 Hz
频率响应：20Hz~20kHz | 频率响应 range 0.02 20 kHz
5≤pH值≤9 | pH值 range 5 9
3000*900*1800mm(±5%) | 尺寸 = 3000 900 1800 mm
外形尺寸：长900(mm)±3%*宽600(mm)±3%*高800(mm)±3% | 外形尺寸 = 900 600 800 mm
规格（mm）：1100x700x800+150 | 规格 = 1100 700 800 mm
对比度≥3000:1，显示比例16:9 | 对比度 >= 3000
交换容量≥256Gbps/2.56Tbps | 交换容量 >= 256 Gbps
内置≥2个扬声器，不低于16GB内存 | 扬声器 >= 2 个; 内存 >= 16 GB
不少于24个千兆电口+4个万兆光口 | 千兆电口 >= 24 个; 万兆光口 = 4 个
处理器，不低于八核 | 处理器 >= 8 核
断裂强力（N）：经向≥900、纬向≥500 | 断裂强力（经向） >= 900 N; 断裂强力（纬向） >= 500 N
封边：近色封边，厚度≥2mm | 封边厚度 >= 2 mm
侧板采用304#1.0±0.1mm厚不锈钢板 | 侧板厚度 = 1 mm
带速：≤12m/min 电源：220V/50Hz 功率：0.6kw | 带速 <= 12 m/min; 电源 = 220 V; 频率 = 50 Hz; 功率 = 0.6 kw
烘干段（90-100℃） | 烘干段 range 90 100 ℃
符合GB/T 4208-2017，防护等级IP54，支持USB 3.0和802.11ac，选用304#不锈钢 |
"""


@pytest.mark.parametrize(
    ("text", "expected"), [[*map(str.strip, line.split("|"))] for line in CASES.strip().split("\n")]
)
def test_quantities(text, expected):
    assert brief(text) == expected


def test_tolerance_and_condition_stand_apart():
    nominal, noise = parse_parameters("电压：24VDC±10%；噪声≤60dB（满载时）")
    assert (nominal.op, nominal.numbers, nominal.unit, nominal.tolerance) == ("=", [24], "VDC", "±10%")
    assert noise.condition == "满载时"
    low, high = parse_parameters("比对误差：浓度<1 mg/L，≤0.1 mg/L，浓度≥1 mg/L，≤8%")
    assert [(each.name, each.condition, each.numbers) for each in (low, high)] == [
        ("比对误差", "浓度<1 mg/L", [0.1]),
        ("比对误差", "浓度≥1 mg/L", [8]),
    ]


def test_doubtful_units_are_flagged_and_left_as_written():
    (conflict,), (unknown,), (same,) = map(parse_parameters, ["功率(kw)：550W", "功率：60KT", "风量(m3/h)：900m³/h"])
    assert (conflict.unit, unknown.unit) == ("W", "KT")
    assert "kw" in conflict.warning and "KT" in unknown.warning and not same.warning


@pytest.mark.parametrize("value", ["35/√3/0.1", "35/√3/0.1/√3kV"])
def test_a_transformers_ratio_stays_whole(value):
    assert [(each.name, each.value, each.numbers) for each in parse_parameters(f"变比：{value}")] == [
        ("变比", value, [])
    ]


def test_what_a_thing_is_for_is_not_a_name():
    assert [each.name for each in parse_parameters("配炉用370W风机")] == ["配炉用370W风机"]


@pytest.mark.parametrize("space", ["\x1f", "\x0c", "\x85", "\u2009", "\u2028", "\u3000"])
def test_any_kind_of_space_is_blank(space):
    assert parse_parameters(space) == []
    assert brief(f"{space}功率{space}≥{space}3kW") == "功率 >= 3 kW"


def test_words_and_prose():
    found = parse_parameters("冷却方式：强制风冷，带滤网；重量≤9kg，外壳经过喷塑处理，不易生锈。")
    assert [(each.name, each.value, each.op) for each in found] == [
        ("冷却方式", "强制风冷，带滤网", None),
        ("重量", "≤9kg", "<="),
        ("外壳经过喷塑处理，不易生锈", "", None),
    ]


def test_a_quantity_in_prose_can_be_read_on_request():
    text = "配备10英寸触摸屏，操作方便"
    assert not brief(text)
    assert [(each.name, each.numbers) for each in passing_values(text)] == [("触摸屏", [10])]


@pytest.mark.parametrize(
    ("text", "requirement", "proof"),
    [
        ("支持堆叠（投标时提供功能截图）；", "支持堆叠", "投标时提供功能截图"),
        ("阻垢率≥80%。提供带CMA标识的检验报告，原件备查。", "阻垢率≥80%", "提供带CMA标识的检验报告，原件备查"),
        (
            "提供整机的检测报告，检测依据：GB 1234-2020，噪声≤70dB",
            "噪声≤70dB",
            "提供整机的检测报告，检测依据：GB 1234-2020",
        ),
        ("提供节能产品认证证书【须提供扫描件】", "提供节能产品认证证书", "须提供扫描件"),
        ("提供一键截图功能", "提供一键截图功能", ""),
    ],
)
def test_proof(text, requirement, proof):
    assert split_proof(text) == (requirement, proof)


PIECES = [
    "功率",
    "温度",
    "材质",
    "采用",
    "支持",
    "：",
    "，",
    "；",
    "（",
    "）",
    "≥",
    "不低于",
    "以上",
    "±",
    "~",
    "×",
    "/",
    "-",
    ".",
    " ",
]
PIECES += [
    "1",
    "25",
    "10⁶",
    "三",
    "kW",
    "mm",
    "℃",
    "%",
    "个",
    "时",
    "长",
    "IP54",
    "提供",
    "检测报告",
    "《",
    "》",
    "@",
    "+",
]
clauses = st.lists(st.sampled_from(PIECES), max_size=24).map("".join)


@given(clauses | st.text(max_size=60))
def test_any_text_gives_well_formed_parameters(text):
    for parameter in parse_parameters(text) + passing_values(text):
        assert parameter.name.strip()
        assert len(parameter.numbers) <= 3 and (parameter.op != "range" or len(parameter.numbers) == 2)
        assert parameter.op or not parameter.numbers


@given(clauses)
def test_splitting_off_the_proof_loses_no_character(text):
    assert sorted(re.findall(r"\w", "".join(split_proof(text)))) == sorted(re.findall(r"\w", text))


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["额定功率", "主轴转速", "水箱容积"]),
            st.sampled_from(["≥", "：", "不低于", "为"]),
            st.integers(1, 10**6).map(lambda number: number / 100),
            st.sampled_from(["kW", "r/min", "升"]),
        ),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from("，；。"),
)
def test_every_value_written_is_read_back(values, separator):
    found = parse_parameters(separator.join("".join(map(str, value)) for value in values))
    assert [(each.name, each.numbers, each.unit) for each in found] == [(n, [x], u) for n, _, x, u in values]


@pytest.mark.parametrize("piece", ["功率≥1kW ", "1mm", "（", "长：", "a，", "（1个）", "1×", "25℃时，"])
def test_work_grows_in_step_with_the_text(piece, monkeypatch):
    """Counts the characters that names are read from, which is where a rescan of the clause would show."""
    read = []
    original = parser.read_name
    for module in ("parser", "layout"):
        monkeypatch.setattr(
            f"engine.extraction.parameters.{module}.read_name", lambda text: read.append(len(text)) or original(text)
        )
    parse_parameters(piece * 500)
    assert sum(read) <= 70 * len(piece) * 500 / 3
