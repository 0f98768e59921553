"""Offers made from real clauses, with known verdicts.

Nothing here uses the checker's lexicons or unit table. HELD_OUT has its own synonyms, units, sentences and headers,
which the checker was not tuned on. Whoever tunes on it must write another.
"""

import csv
import re
from dataclasses import dataclass

from engine.extraction.parameters import split_proof


@dataclass(frozen=True)
class Style:
    synonyms: dict
    units: dict  # lower-case unit -> (another unit, how many of it make one)
    sentences: tuple
    ranges: tuple
    times: tuple
    claims: tuple
    response_headers: tuple  # serial, goods, requirement, response, deviation
    sheet_headers: tuple  # goods, name, unit, value
    layouts: tuple


TUNING = Style(
    synonyms={"噪声": "噪音", "噪音": "噪声", "重量": "净重", "容量": "容积", "尺寸": "外形尺寸", "功率": "额定功率",
              "工作温度": "环境温度", "内存": "运行内存", "接口": "端口", "产量": "生产能力", "电压": "工作电压"},
    units={"kw": ("W", 1000), "w": ("kW", 0.001), "mm": ("cm", 0.1), "kg": ("g", 1000), "l": ("升", 1),
           "ghz": ("MHz", 1000), "mpa": ("kPa", 1000), "小时": ("h", 1), "s": ("秒", 1), "年": ("个月", 12),
           "v": ("伏", 1), "m3/h": ("m³/h", 1), "rpm": ("r/min", 1), "℃": ("°C", 1)},
    sentences=("{name}：{value}", "{name}{value}", "{name}为{value}", "{name} {value}"),
    ranges=("~", "～", "-"),
    times=("*", "×"),
    claims=("无偏离", "完全满足", "正偏离"),
    response_headers=("序号", "货物名称", "招标技术要求", "投标技术响应", "偏离情况"),
    sheet_headers=("设备名称", "参数名称", "单位", "参数值"),
    layouts=("edited_table.csv", "reworded_table.csv", "sheet.csv", "list.txt", "edited_list.txt"),
)  # fmt: skip
SECOND_TUNING = Style(
    synonyms={"噪声": "运行噪音", "重量": "整机重量", "容积": "有效容量", "尺寸": "外观尺寸", "功率": "总功率",
              "转速": "额定转速", "硬盘": "磁盘", "使用寿命": "使用年限", "精度": "精确度", "风量": "额定风量",
              "电压": "供电电压", "承重": "载重", "分辨率": "解析度", "频率": "额定频率"},
    units={"kw": ("千瓦", 1), "w": ("瓦", 1), "mm": ("m", 0.001), "cm": ("毫米", 10), "kg": ("公斤", 1),
           "l": ("mL", 1000), "pa": ("kPa", 0.001), "mpa": ("bar", 10), "分钟": ("s", 60), "ms": ("s", 0.001),
           "tb": ("GB", 1024), "gbps": ("Mbps", 1000), "kv": ("V", 1000), "ma": ("A", 0.001), "mg/l": ("μg/L", 1000),
           "hz": ("赫兹", 1), "℃": ("摄氏度", 1), "m3/h": ("立方米/小时", 1)},
    sentences=("{name}可达{value}", "{name}：{value}。", "本机{name}是{value}", "{name}={value}", "{name}达到{value}"),
    ranges=("至", "—", " ~ "),
    times=("x", " × "),
    claims=("响应", "符合", "满足招标要求"),
    response_headers=("编号", "产品名称", "采购需求", "所投产品实际参数", "是否偏离"),
    sheet_headers=("品名", "项目", "计量单位", "规格"),
    layouts=("edited_table.docx", "reworded_table.xlsx", "sheet.docx", "list.docx", "dialogue.txt"),
)  # fmt: skip
HELD_OUT = Style(
    synonyms={"噪音": "工作噪声", "重量": "自重", "容量": "总容量", "尺寸": "外部尺寸", "功率": "整机功率",
              "转速": "旋转速度", "CPU": "处理器", "产量": "产能", "电压": "电源电压", "厚度": "实厚",
              "存储": "储存", "数量": "个数", "质保期": "保修期", "范围": "区间"},
    units={"kw": ("瓦", 1000), "w": ("千瓦", 0.001), "mm": ("厘米", 0.1), "m": ("mm", 1000), "kg": ("t", 0.001),
           "l": ("m³", 0.001), "kpa": ("Pa", 1000), "h": ("分钟", 60), "秒": ("毫秒", 1000), "gb": ("MB", 1024),
           "mhz": ("GHz", 0.001), "v": ("kV", 0.001), "n": ("kN", 0.001), "mg/kg": ("μg/g", 1), "英寸": ("inch", 1),
           "m3/h": ("m³/min", 1 / 60), "年": ("月", 12)},
    sentences=("{name}实测{value}", "该产品{name}为{value}", "{name}: {value}", "我司产品{name}达{value}",
               "{name}\u3000{value}"),
    ranges=("到", "–", "～"),
    times=("X", " * "),
    claims=("完全响应", "无", "优于"),
    response_headers=("项号", "标的名称", "询价文件技术规格", "报价产品技术规格", "偏离说明"),
    sheet_headers=("货物", "技术指标名称", "单位", "数值"),
    layouts=("edited_table.xlsx", "reworded_table.docx", "sheet.xlsx", "list.txt", "edited_list.docx", "dialogue.docx"),
)  # fmt: skip


@dataclass
class Answer:
    requirement: object
    expected: str | None  # None where it is not a quantity
    numbers: list


def plan_answers(requirements, chance):
    return [Answer(requirement, *_plan(requirement.parameter, chance)) for requirement in requirements]


def _plan(parameter, chance):
    """(the right verdict, the numbers to state)"""
    numbers, op, luck = parameter.numbers, parameter.op, chance.random()
    if not numbers:
        return None, []
    if luck < 0.08:
        return "missing", []
    failing = luck < 0.4
    if op == "range":
        span = numbers[1] if parameter.tolerance else numbers[1] - numbers[0]
        shift = _round(0.4 * abs(span) + 1) * failing
        return ("fails" if failing else "meets"), [number + shift for number in numbers]
    if not failing and (op == "=" or (len(op) == 2 and luck < 0.7)):
        return "meets", numbers
    less_is_better = re.search("时间|噪|耗|精度|误差" if op == "=" else "能效等级", parameter.name)
    upward = (op[0] in ">=" and not less_is_better) != failing
    upward = upward or (parameter.unit == "级" and "能效" in parameter.name and failing)
    step = chance.choice([0.3, 0.5] if parameter.tolerance else [0.05, 0.1, 0.3])
    moved, place = list(numbers), chance.randrange(len(numbers))
    change = _round(abs(moved[place]) * step) or 1
    if "±" in parameter.tolerance and "%" not in parameter.tolerance:
        change += float(re.search(r"[0-9.]+", parameter.tolerance)[0])
    if moved[place] == int(moved[place]) and (abs(moved[place]) >= 2 or parameter.unit in "个台套路口块"):
        change = max(1, round(change))
    moved[place] += change if upward else -change
    return ("fails" if failing else "exceeds"), moved


def _round(number):
    return float(f"{number:.3g}")


def _value(answer, style, chance):
    """(numbers, unit), in another unit half of the time."""
    parameter = answer.requirement.parameter
    unit, factor = parameter.unit, 1
    if chance.random() < 0.5:
        unit, factor = style.units.get(unit.lower(), (unit, 1))
    joint = chance.choice(style.ranges if parameter.op == "range" else style.times)
    return joint.join(f"{number * factor:.12f}".rstrip("0").rstrip(".") for number in answer.numbers), unit


def _name(parameter, style, chance):
    name = parameter.name
    word = next((word for word in style.synonyms if name.endswith(word)), None)
    qualified = word and len(name) > len(word) and word in style.synonyms[word]  # 电机额定功率 is still natural.
    if word and chance.random() < 0.5 and not (qualified and re.search("额定|最[大高]|总", name)):
        name = name.removesuffix(word) + style.synonyms[word]
    return name


def _sentence(answer, style, chance):
    parameter = answer.requirement.parameter
    if answer.expected is None:
        return f"{parameter.name}：{parameter.value}" if parameter.value else parameter.name
    name = _name(parameter, style, chance)
    form = chance.choice(style.sentences) if not name[-1].isascii() else "{name}：{value}"
    return form.format(name=name, value="".join(_value(answer, style, chance)) + _condition(parameter))


def _condition(parameter):
    return f"（{parameter.condition}）" if parameter.condition.endswith(("时", "下")) else ""


def _reworded(answers, style, chance):
    said = [_sentence(answer, style, chance) for answer in answers if answer.expected != "missing"]
    if len({answer.requirement.name for answer in answers}) == len(answers):  # Only order tells namesakes apart.
        chance.shuffle(said)
    return "；".join(said)


def _edited(answers, style, chance):
    """The clause itself with the supplier's numbers put in, as most suppliers answer."""
    text, done = split_proof(answers[0].requirement.clause)[0], ""
    for answer in answers:
        written = answer.requirement.parameter.value
        if answer.expected is None:
            continue
        number = re.search(r"(?:[≥≤≧≦<>＜＞]|不[低小少高大]于|不超过|至少|[大小]于)?\s*[-+]?[0-9.]+", written)
        simple = len(answer.numbers) == 1 and number and number.start() == 0 and text.count(written) == 1
        if answer.expected == "missing" or not simple or re.search("以[上下内]|/[0-9]|[0-9]内|^[0-9]+#", written):
            return _reworded(answers, style, chance)
        before, _, text = text.partition(written)
        gap = " " if before[-1:].isascii() and before[-1:].isalnum() else ""
        done += f"{before}{gap}{answer.numbers[0]:.9g}{written[number.end() :]}"
    return done + text


def write_offer(stem, layout, answers, style, chance):
    """Write one offer and return its path. `answers` is changed where the layout changes the right verdict."""
    items = {}
    for answer in answers:
        items.setdefault(answer.requirement.item, {}).setdefault(answer.requirement.clause, []).append(answer)
    groups = [(item, chance.sample(list(clauses.values()), len(clauses))) for item, clauses in items.items()]
    chance.shuffle(groups)
    kind, suffix = layout.split(".")
    say = _edited if kind.startswith("edited") or kind == "dialogue" else _reworded
    rows = []
    for place, (item, clauses) in enumerate(groups):
        if kind in ("list", "edited_list", "dialogue"):
            rows.append([f"{'一二三四五六七八九十'[place]}、{item}" if len(groups) <= 10 else f"设备名称：{item}"])
        for number, clause in enumerate(clauses, 1):
            rows += _rows(kind, item, number, clause, say(clause, style, chance), style, chance)
    header = [style.sheet_headers] if kind == "sheet" else [style.response_headers] if "table" in kind else []
    return _write(stem.with_suffix(f".{suffix}"), header + rows)


def _rows(kind, item, number, clause, said, style, chance):
    asked = clause[0].requirement.clause
    if kind == "sheet":
        return [_sheet_row(item, answer, style, chance) for answer in clause if answer.expected != "missing"]
    if "list" in kind:
        return [[f"{number}、{said}"]] if said else []
    for answer in clause:  # A row that is answered, but without this value, is for a person to read.
        answer.expected = "review" if answer.expected == "missing" and said else answer.expected
    if kind == "dialogue":
        return [[f"{number}、招标要求：{asked}"], [f"投标响应：{said}"]]
    return [[number, item, asked, said, chance.choice(style.claims) if said else ""]]


def _sheet_row(item, answer, style, chance):
    parameter = answer.requirement.parameter
    if answer.expected is None:
        return [item, parameter.name if parameter.value else "", "", parameter.value or parameter.name]
    numbers, unit = _value(answer, style, chance)
    return [item, _name(parameter, style, chance), unit, numbers + _condition(parameter)]


def _write(path, rows):
    rows = [[str(cell) for cell in row] for row in rows]
    if path.suffix == ".txt":
        path.write_text("\n".join(row[0] for row in rows), encoding="utf-8")
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    elif path.suffix == ".xlsx":
        import xlsxwriter

        with xlsxwriter.Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
            sheet = book.add_worksheet()
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    else:
        import docx

        document = docx.Document()
        table = document.add_table(0, len(rows[0])) if len(rows[0]) > 1 else None
        for row in rows:
            for cell, text in zip(table.add_row().cells if table else [document.add_paragraph()], row, strict=True):
                cell.text = text
        document.save(path)
    return path
