"""Specifications written for these tests."""

from engine.extraction.model import Clause, Item
from engine.extraction.parameters import parse_parameters
from engine.matching.subject import Line, Subject

DISHWASHER = [
    "洗涤量：≥200筐/小时",
    "主洗温度：55-65℃",
    "漂洗温度：82-90℃",
    "总功率：≤48kW",
    "机身采用304不锈钢，水箱带双层滤网",
    "喷淋臂可徒手拆卸，传送带卡住时自动停机",
]
OTHER_DISHWASHER = [
    "每小时洗涤不少于180筐餐具",
    "漂洗水温不低于85℃，主洗水温不低于60℃",
    "不锈钢水箱，配残渣滤网和上下喷淋臂",
    "传送带速度两档可调，开门自动停机",
    "加热功率：≤45kW",
]
SWITCH = [
    "交换容量：≥336Gbps",
    "包转发率：≥108Mpps",
    "千兆电口：≥24个",
    "支持静态路由、端口聚合和生成树协议",
    "支持基于端口的VLAN划分，可经网管平台远程升级",
]
CURTAIN = [
    "面料成分：100%聚酯纤维",
    "遮光率：≥90%",
    "布料克重：≥280g/㎡",
    "轨道为铝合金型材，滑轮静音",
    "水洗五十次后阻燃性能不下降，色牢度不低于四级",
]
BOILERPLATE = [
    "投标人须在投标截止时间前递交投标文件，逾期送达的，招标人不予受理。",
    "评标委员会按照综合评分法评审，并推荐三名中标候选人。",
    "投标文件须由法定代表人或其授权代表签字并加盖公章。",
    "因不可抗力不能履行本合同的，双方互不承担违约责任。",
    "供应商认为采购过程损害其权益的，可以在七个工作日内提出质疑。",
    "本项目不接受联合体投标，中标人不得转包。",
]


def subject(name, items=None, paragraphs=()):
    """`items` is {name: [clause, with its ★ first]}."""
    lines, made = list(paragraphs), []
    for item, texts in (items or {}).items():
        lines.append(item)
        made.append(Item(item))
        for written in texts:
            text = written.lstrip("★")
            clause = Clause(text, written.removesuffix(text), parameters=parse_parameters(text), paragraph=len(lines))
            made[-1].clauses.append(clause)
            lines.append(written)
    return Subject(name, [Line(text, None, index) for index, text in enumerate(lines)], made, [])


def write_specification(path, item, clauses):
    numbered = [f"{number}、{clause}" for number, clause in enumerate(clauses, 1)]
    path.write_text("\n".join([f"{item}技术规格书", "一、技术要求", *numbered]), encoding="utf-8")
    return path


def write_bids(folder):
    """Three bids that all quote the tender. The first two also share a plan, misprint included."""
    quoted = "设备到货后十五日内完成安装调试，并对食堂全体操作人员进行不少于两天的现场培训。"
    copied = "我司将派驻两名工程师常驻现场，每周三上午巡捡一次，并在值班室存放全套易损件以备更换。"
    own = [
        "本公司成立于二〇〇九年，在华南设有四个维修网点，拥有自建的钣金加工车间。",
        "我们专营学校厨房工程，近三年完成了十七所中小学的整体改造。",
        "售后热线全年无休，接报后两小时内到场，当日不能修复的提供备用机。",
    ]
    folder.mkdir()
    for name, lines in {
        "甲公司.txt": [own[0], quoted, copied],
        "乙公司.txt": [quoted, own[1], copied.replace("两名", "三名")],
        "丙公司.txt": [quoted, own[2]],
    }.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    tender = folder.parent / "招标文件.txt"
    tender.write_text(f"食堂设备采购\n{quoted}", encoding="utf-8")
    return tender
