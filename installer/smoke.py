"""Runs every command of a frozen build, and opens its window: `python -m installer.smoke dist/fanben`.

It needs only the standard library, so that it cannot lend the build anything that the build lacks.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_RECORD = "巡检时发现2号循环泵轴承温度升高至85℃，伴有异响，未发现漏油。停机检查确认轴承磨损，更换轴承后运行正常。"
_INPUTS = {
    "记录.csv": f"编号,描述\n1,{_RECORD}\n",
    "质量.csv": "产线,产量,不良率\n一线,1200,1.2%\n二线,980,3.5%\n三线,1500,0.8%\n四线,1100,1.9%\n",
    "报价.csv": "参数,投标响应\n扬程,20m\n额定电压,380V\n防护等级,IP55\n",
}


def main(folder: Path) -> None:
    tenders = sorted((folder / "_internal" / "resources" / "samples" / "tenders").iterdir())
    with TemporaryDirectory(prefix="范本-", ignore_cleanup_errors=True) as scratch:
        os.environ["FANBEN_HOME"] = scratch
        for name, content in _INPUTS.items():
            Path(scratch, name).write_text(content, encoding="gbk")

        def run(*words: object) -> list[dict[str, Any]]:
            line = [str(folder / "fanben"), *map(str, words), "--json"]
            done = subprocess.run(line, cwd=scratch, capture_output=True, encoding="utf-8")
            rows = [json.loads(row) for row in done.stdout.split("\n") if row]
            if done.returncode or not rows:
                sys.exit(f"{words[0]} failed with status {done.returncode}:\n{done.stdout}\n{done.stderr}")
            print(f"{words[0]}: {len(rows)} rows", flush=True)
            return rows

        run("doctor")
        run("import", tenders[0].parent)
        run("clauses", "--search", "功率")
        for suffix in ("docx", "xlsx", "pdf"):
            run("draft", "离心泵", "--save", f"泵{suffix}", "-o", f"范本.{suffix}")
        assert {"meets", "fails"} <= {row["verdict"] for row in run("check", "泵pdf", "报价.csv")}
        run("title", "--column", "描述", "记录.csv")
        run("summarize", "--column", "描述", "--max-chars", 30, "记录.csv")
        run("report", "质量.csv", "-o", "报告.docx")
        assert run("match", tenders[0], tenders[0])[0]["same"]
        run("similar", tenders[0])
        run("import", "范本.docx", "范本.xlsx", "范本.pdf")
        _open_window(folder / "fanben-window")


def _open_window(program: Path) -> None:
    with subprocess.Popen([str(program)]) as window:
        try:
            sys.exit(f"The window closed by itself, with status {window.wait(8)}.")
        except subprocess.TimeoutExpired:
            window.kill()
    if not Path(os.environ["FANBEN_HOME"], "library.db.lock").exists():
        sys.exit("The window did not get as far as opening the library.")
    print("window: opened")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
