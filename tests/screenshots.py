"""Takes the user guide's pictures, from the samples alone: `python -m tests.screenshots resources/guide [dark]`."""

import os
import sys
import tempfile
from pathlib import Path

from engine.importing.importer import SAMPLES
from tests.benchmarks.harness import open_window
from tests.quality_records import PUMP, write_csv
from tests.support import drop, settle

OFFERS = {
    "示例甲公司": {"扬程": "36m", "泵效率": "78%", "噪声": "76dB(A)", "额定电压": "0.38kV", "转速": "2900r/min"},
    "示例乙公司": {"扬程": "30米", "泵效率": "75%", "噪声": "83dB(A)", "额定电压": "380V", "防护等级": "IP54"},
}


def fill_pages(window, scratch):
    """Yields each page's key once the page is full."""

    def dropped(key, *paths):
        drop(window.show_page(key), *paths)
        settle(window)
        return key

    yield dropped("documents", SAMPLES)
    window.show_page("library").search.setText("扬程")
    yield "library"
    window.workspace.hand_over("draft", "离心泵")
    yield "draft"
    window.workspace.hand_over("responses", "离心泵")
    settle(window)
    files = [write_csv(scratch / f"{name}.csv", [("参数", "投标响应"), *rows.items()]) for name, rows in OFFERS.items()]
    yield dropped("responses", *files)
    (scratch / "故障记录.txt").write_text(PUMP, encoding="utf-8")
    yield dropped("summaries", scratch / "故障记录.txt")
    yield dropped("reports", min((SAMPLES.parent / "tables").iterdir()))
    yield dropped("compare", min(SAMPLES.iterdir()), max(SAMPLES.iterdir()))


def main(folder, theme="light"):
    from PIL import Image
    from PySide6.QtWidgets import QApplication

    from widgets.common.theme import apply_theme

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FANBEN_HOME"] = scratch
        with open_window(Path(scratch, "library.db")) as window:
            apply_theme(QApplication.instance(), theme)
            for key in fill_pages(window, Path(scratch)):
                settle(window)
                path = Path(folder, f"{key}.png")
                window.grab().save(str(path))
                Image.open(path).convert("RGB").quantize(255, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
