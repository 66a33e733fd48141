"""The live viewer in headless Chromium: from a save to its picture, and frames a second while orbiting."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path

from harness import KILN, SHARED, SOURCE, project


def measure(title: str, source: Path) -> None:
    print(f"\nViewer, {title} (targets: under 200 ms, and 30 frames a second)")
    if not source.is_dir():
        print(f"skipped: there is no {source}")
        return
    with project(source) as root:
        run = subprocess.run(["node", str(SOURCE / "bench/viewer.mjs"), str(root)], check=True, stdout=subprocess.PIPE,
                             env={**os.environ, "KILN_PROGRAM": str(KILN)})
    print(f"{'model':<20}{'save to picture':>16}{'frames a second':>18}   moving frame")
    for row in json.loads(run.stdout):
        print(f"{row['model']:<20}{row['save']:>13} ms{row['rate']:>18.1f}   {row['width']} x {row['height']}")


if __name__ == "__main__":
    measure("the examples", SOURCE / "examples")
    measure("the corpus's demo", SHARED / "corpus/demo")
