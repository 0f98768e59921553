"""Made-up quality records."""

import csv

PUMP = (
    "故障现象：3号循环水泵运行约2小时后泵体异响，出口压力由0.45MPa降至0.28MPa。值班人员到现场检查，未发现漏油，"
    "电机电流正常。原因分析：拆检后发现驱动端轴承6308-2RS磨损严重，保持架断裂。处理措施：更换轴承并重新加注润滑脂，"
    "试运行4小时后交付使用。"
)
PRESS = (
    "客户反映YQ32-200型液压机使用三个月后主油缸漏油，地面有明显油迹，每班需要补油。售后人员上门拆开缸盖，"
    "发现活塞杆密封圈老化，活塞杆表面没有划伤。更换全套密封件后连续保压30分钟，压力稳定，客户签字确认。"
)
VALVE = (
    "巡检时发现二车间蒸汽管道上的DN50截止阀法兰渗漏，周围保温层已经湿透。通知锅炉房降低压力后停用该段管道，"
    "拆下法兰看到垫片破损。当天更换金属缠绕垫片，按对角顺序紧固螺栓，恢复供汽后观察一个班次，运行正常。"
)
RECORDS = [PUMP, PRESS, VALVE]


def write_csv(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def records_csv(folder):
    """Row 3 has an empty text."""
    texts = [PUMP, "", PRESS, VALVE]
    return write_csv(folder / "三月记录.csv", [["编号", "故障描述"], *([f"00{n}", t] for n, t in enumerate(texts, 1))])
