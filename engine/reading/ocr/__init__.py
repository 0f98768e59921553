"""Pictures of pages into positioned text and ruling lines."""

from engine.errors import FanbenError

_SAMPLE = "380V 50Hz"


def check_ocr() -> str:
    """Read a small picture with the real models. Returns a line for `doctor`, or raises FanbenError."""
    import cv2
    import numpy as np

    from engine.reading.ocr.networks import find_text, read_strip

    picture = np.full((64, 640), 255, np.uint8)
    cv2.putText(picture, _SAMPLE, (20, 42), cv2.FONT_HERSHEY_SIMPLEX, 1, 0, 2)
    text = "".join(read_strip(picture[top:bottom, left:right]).text for left, top, right, bottom in find_text(picture))
    if "380" not in text:
        raise FanbenError("文字识别（OCR）模型未能读出测试图片，请重新安装本程序。")
    return "RapidOCR 模型已读出测试图片"
