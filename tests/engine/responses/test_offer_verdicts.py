import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.reading.document import Document, Paragraph
from engine.responses.checking import check_document
from engine.responses.index import RequirementIndex
from engine.responses.specification import requirements_of


def findings(clauses, lines):
    index = RequirementIndex([requirement for clause in clauses for requirement in requirements_of(clause)])
    return check_document(index, Document("txt", [Paragraph(line) for line in lines])).findings


def verdicts(clause, said):
    return " ".join(finding.verdict for finding in findings(clause.split("\n"), said.split("\n")))


def cases(table):
    rows = [[cell.strip().replace("¶", "\n") for cell in line.split("|")] for line in table.strip().split("\n")]
    return pytest.mark.parametrize(("clause", "said", "expected"), rows)


@cases("""
    功率≥2.2kW | 功率：2200W | meets
    功率≥2.2kW | 额定功率 3千瓦 | exceeds
    功率≥2.2kW | 功率：2000W，完全满足 | fails
    功率≥2.2kW | 功率：≥2.2kW | meets
    功率≥2.2kW | 功率：≥2kW | fails
    功率≥2.2kW | 功率≤3kW | review
    功率≥2.2kW | 功率：3kVA | review
    功率≥2.2kW | 功率：1500 | review
    功率≥2.2kW | 功率：1.8kW（要求≥2.2kW） | fails
    功率≥2.2kW | 功率：1.5/2.5kW | review
    功率≥2.2kW | 功率：详见彩页 | review
    功率≥2.2kW | 重量：80kg | missing
    功率≤2kW | 功率：1.5kW×2 | review
    换气量≥600m³/h | 通风能力：800m³/h | review
    内存≥16G | 4核CPU、8G内存、480GB硬盘 | fails
    效率＞90% | 效率：90% | fails
    噪声≤65dB(A) | 噪音：62分贝 | exceeds
    噪声≤65dB(A) | 噪音：60~70dB | review
    温度≤-18℃ | 温度：-15℃ | fails
    内存不低于8G | 运行内存：16GB | exceeds
    硬盘≥1TB | 硬盘：512GB SSD | fails
    交换容量≥336G | 交换容量：1.2Tbps | exceeds
    质保期不少于三年 | 保修期：36个月 | meets
    MTBF≥10万小时 | MTBF：50000h | fails
    像素≥200万 | 像素：500万像素 | exceeds
    风量≥6000m³/h | 风量：100m³/min | meets
    转速≥1500rpm | 转速：1450r/min | fails
    CPU≥8核 | CPU：16线程 | review
    ≥24个千兆电口 | 提供16个千兆电口 | fails
    ≥8英寸触摸屏 | 配备10英寸彩色触摸屏，操作方便 | exceeds
    精度≤±0.5% | 精度：±0.2% | exceeds
    准确度±5% | 准确度：±8% | fails
    精度不低于0.5% | 精度：1% | review
    能效等级不低于2级 | 能效等级：一级 | exceeds
    能效等级不低于2级 | 能效等级：3级 | fails
""")
def test_limits(clause, said, expected):
    assert verdicts(clause, said) == expected


@cases("""
    额定电压：220V | 额定电压：380V | fails
    额定电压：220V | 电源：AC100-240V | meets
    额定电压：DC220V | 额定电压：AC220V | fails
    额定频率：50Hz | 频率：50/60Hz | meets
    电压：220V±10% | 电压：230V | meets
    容量：24L | 容量：30L | review
    容量：24L | 容量：20L | fails
    厚度≥1.0mm（±0.1mm） | 厚度0.9mm | meets
    尺寸：1200*800*850mm(±10%) | 外形尺寸：1.25×0.8×0.8m | meets
    规格（mm±5%）：1200*800*850 | 尺寸：1200×700×850mm | fails
    尺寸：1200*800*850mm(±5mm) | 长1200mm，宽803mm，高850mm | meets
    尺寸≤600×400mm | 尺寸：400×600mm | review
    尺寸：1200*800*850mm | 尺寸：1200*800mm | review
    分辨率≥1920×1080 | 分辨率：3840x2160 | exceeds
    分辨率≥1920×1080 | 分辨率：2560x720 | fails
    工作温度：-10℃～45℃ | 工作温度：0~50℃ | fails
    工作温度：-10℃～45℃ | 环境温度：-20~60℃ | meets
    工作温度：0～40℃ | 工作温度：32~104℉ | meets
    工作温度：-10℃～45℃ | 工作温度：25℃ | review
    频率响应：20Hz~20kHz | 频率响应：50~18000Hz | fails
    含水率8%-12% | 含水率：10% | meets
    含水率8%-12% | 含水率：5%-15% | fails
""")
def test_nominal_values_sizes_and_ranges(clause, said, expected):
    assert verdicts(clause, said) == expected


@cases("""
    防护等级不低于IP54 | 防护等级：IP65 | exceeds
    防护等级：IP54 | 防护等级：IP54 | meets
    防护等级：IP55 | 外壳防护等级IP64 | fails
    防护等级：IP54 | 防护等级：IPX7 | review
    防护等级不低于IPX5 | 防水等级：IPX4 | fails
    防护等级不低于IP54 | 整机IP65防护，可户外使用 | exceeds
    具有缺水保护、开门断电功能 | 缺水保护：有¶开门断电：有 | meets
    支持POE供电 | POE供电：否 | fails
    支持POE供电 | POE供电：√ | meets
    输出电压：400/230V | 输出电压：380V/220V | fails
    绝缘等级：F级 | 绝缘等级：B级 | fails
    材质：304不锈钢 | 材质：201不锈钢 | fails
    材质：304不锈钢 | 材质：SUS304不锈钢 | meets
    台面采用304#1.2mm厚不锈钢板 | 台面采用201#1.2mm厚不锈钢板 | fails
    冷却方式：强制风冷 | 冷却方式：水冷 | review
    支持静态路由 | 支持静态路由、RIP和OSPF | meets
    支持静态路由 | 不支持静态路由 | fails
    支持静态路由 | 支持静态路由（选配） | review
    支持静态路由和OSPF协议 | 支持静态路由协议 | review
    具有缺水保护功能 | 带缺水保护 | meets
    具有缺水保护功能 | 无缺水保护 | review
    具有缺水保护功能 | 带脚轮 | missing
    采用4mm钢化玻璃覆盖屏体 | 采用3mm钢化玻璃覆盖屏体 | review
""")
def test_grades_and_words(clause, said, expected):
    assert verdicts(clause, said) == expected


@cases("""
    主洗温度≥60℃¶漂洗温度≥80℃ | 漂洗温度：85℃ | missing exceeds
    功率≥2kW¶加热功率≥6kW | 加热功率：6kW¶功率：1.5kW | fails meets
    功率≥2kW¶加热功率≥6kW | 加热功率：6kW | missing meets
    功率≤50W | 待机功率：1W | review
    额定功率≥2kW | 最大功率：3kW | missing
    功率≥2kW | 功率：2.2kW¶功率：1.5kW | review
    USB接口≥2个 | USB接口：2个¶USB端口：1个 | review
    内置电脑（内存≥8G；主机具备≥5个USB接口） | 内置电脑（内存≥8G；主机具备≥5个USB接口）¶USB接口：4个 | meets review
    心率范围：15~300bpm（成人）、15~350bpm（小儿） | 心率范围：15~350bpm（成人）、15~300bpm（小儿） | meets fails
    交换性能≥432Gbps | 本机交换性能达到336Gbps | fails
    功率：≥2.2KW/380V | 电压380V，功率3kW | exceeds meets
    电机功率不小于5.5kW且不大于7.5kW | 电机功率：11kW | exceeds fails
    撕破强力（N）：经向≥46，纬向≥40 | 纬向撕破强力：45N¶经向撕破强力：45N | fails exceeds
    漂移≤1%（25℃时） | 漂移：0.5%（20℃时） | review
    千兆电口≥24个¶万兆光口≥4个 | 48个千兆电口+2个万兆光口 | exceeds fails
    硬盘≥4块 | 硬盘：2块，可扩展至8块 | fails
    硬盘≥4块 | 硬盘可扩展至8块 | review
    功率≥＿＿＿＿kW | 功率：3kW | review
    功率≥2.2kW | 招标要求：功率≥2.2kW¶投标响应：1.5kW¶偏离情况：无偏离 | fails
    功率≥2kW¶重量≤9kg | 招标要求：¶1.功率≥2kW¶2.重量≤9kg¶投标响应：功率1kW | fails review
    功率≥2.2kW | 招标要求：功率≥2.2kW | missing
    功率≥2.2kW | 功率≥2.2kW¶响应：完全满足 | review
    功率≥2.2kW | 1.功率≥2.2kW，响应：2.5kW | exceeds
""")
def test_each_statement_answers_the_requirement_that_it_fits(clause, said, expected):
    assert verdicts(clause, said) == expected


def test_a_finding_shows_the_conversion_and_the_suppliers_words():
    (finding,) = findings(["功率≥2.2kW"], ["重量：5kg", "功率：2000W，完全满足"])
    assert "2kW" in finding.reason and "自称满足" in finding.reason
    assert (finding.quote, finding.evidence[0].paragraph) == ("功率：2000W，完全满足", 1)


@given(st.integers(2, 10**5), st.integers(1, 10**5), st.sampled_from([("kW", "W"), ("m", "mm"), ("kg", "g")]))
def test_a_shortfall_in_any_unit_fails(limit, shortfall, units):
    stated = max(1, 1000 * limit - shortfall)
    assert verdicts(f"指标值≥{limit}{units[0]}", f"指标值：{stated}{units[1]}，无偏离") == "fails"


@given(st.lists(st.text("功率温度：≥0129.kW℃~×/，（）满足不响应 ", max_size=20), max_size=4))
def test_any_text_gets_a_verdict_for_each_requirement(lines):
    assert len(findings(["功率≥2kW", "温度：0~40℃", "尺寸：1×2m", "支持联网"], lines)) == 4
