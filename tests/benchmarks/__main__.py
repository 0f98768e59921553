"""Times every feature, and prints a Markdown table. Run it on an otherwise idle machine."""

import argparse
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def main():
    known = sorted(path.stem.removesuffix("_speed") for path in Path(__file__).parent.glob("*_speed.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds tenders/ and text/")
    parser.add_argument("areas", nargs="*", help=f"any of: {', '.join(known)}")
    options = parser.parse_args()
    areas = options.areas or known
    if len(areas) > 1:  # A process each, so that none inherits another's loaded models.
        print("| Feature | Size | Through | Seconds | Note |\n|---|---|---|---|---|", flush=True)
        runs = [subprocess.run([sys.executable, "-m", "tests.benchmarks", options.data, area]) for area in areas]
        return max(run.returncode for run in runs)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FANBEN_HOME"] = scratch
        for timing in import_module(f"tests.benchmarks.{areas[0]}_speed").run(options.data, Path(scratch)):
            print("| {} | {} | {} | {:.3g} | {} |".format(*timing), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
