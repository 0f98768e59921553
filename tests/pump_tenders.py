"""A small library for the template tests, and shorthands for working on it."""

from engine.drafting.template.model import Equipment
from engine.drafting.template.starting import draft_equipment
from tests.support import add_tender

COMMON = ["电机功率：≥15kW", "叶轮材质：304不锈钢"]
TENDERS = {
    "甲.docx": ("2022-03-01", ["★流量：≥100m³/h", "扬程：≥32m", "汽蚀余量：≤4m", "配西门子变频器", *COMMON]),
    "乙.docx": ("2023-03-01", ["★流量：≥80m³/h", "扬程：≥28m", "汽蚀余量：≤5m", "配西门子变频器", *COMMON]),
    "丙.docx": ("2024-03-01", ["流量：≥60m³/h", "扬程：≥25m", "吸上高度：≥6m", *COMMON]),
    "丁.docx": ("2024-06-01", ["流量：≥50m³/h", "扬程：≥20m", "吸上高度：≥5m", "带有起吊用的吊环", *COMMON]),
}


def add_pump_tenders(library):
    for place, (name, (date, clauses)) in enumerate(TENDERS.items()):
        items = {"离心泵": clauses, **({"冷却塔": ["处理水量：≥200m³/h", "风机功率：≤7.5kW"]} if not place else {})}
        add_tender(library, name, items, date=date, number=f"ZB-2024-{place:04}")


def add_later_tenders(library):
    """They bring a new parameter, and outvote the old material."""
    for place in range(5):
        clauses = ["泵效率：≥75%", "叶轮材质：316L不锈钢", f"流量：≥{110 + place}m³/h", f"扬程：≥{40 + place}m"]
        add_tender(library, f"新{place}.docx", {"离心泵": clauses}, date="2025-06-01", number=f"XB-2025-{place:04}")


def drafted(library, name="离心泵"):
    return draft_equipment(library, Equipment(name, name))


def line(equipment, words):
    """The one line whose text holds the words."""
    (found,) = (each for each in equipment.lines if words in each.text)
    return found
