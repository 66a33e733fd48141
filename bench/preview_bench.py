"""A cold `kiln preview`, whole process, and the renderer alone on single frames and on a crowd."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

import harness

DENSE = """budget: 60000
resolution: 0.005
parts:
  - { sphere: { at: [0, 0.45, 0], radius: 0.45 }, noise: { amount: 0.04, scale: 0.08 }, color: stone }
"""


def report(root: Path, model: str, *options: str, target: float | None = None) -> None:
    one, two = (harness.seconds(root, "preview", model, *options, threads=threads) for threads in (1, 2))
    run = subprocess.run([harness.KILN, "preview", model, *options, "--json"], cwd=root, check=True,
                         capture_output=True, env=harness.environment(root, 2))
    goal = f" (target {target * 1e3:.0f})" if target else ""
    print(f"preview {' '.join((model, *options))}: {json.loads(run.stdout)['triangles']} triangles")
    print(f"  one thread {one * 1e3:.0f} ms{goal}, two threads {two * 1e3:.0f} ms")


def main() -> None:
    demo = harness.SHARED / "corpus/demo"
    if demo.is_dir():
        with harness.project(demo) as root:
            report(root, "pilot", target=0.2)
    else:
        print("preview pilot: skipped, as ../shared is not there")
    with harness.project() as root:
        (root / "models/boulder.kiln.yaml").write_text(DENSE)
        report(root, "boulder", target=0.5)
    with harness.project(harness.SOURCE / "examples") as root:
        for options in ((), ("--closeup", "head"), ("--pose", "trot"), ("--animate",)):
            report(root, "fox", *options)
        subprocess.run([harness.BUILD / "bench/render_times", root / "models/fox.kiln.yaml"], check=True)


if __name__ == "__main__":
    main()
