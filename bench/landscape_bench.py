"""Cold builds of terrains and scatters, with their Godot scenes, and height queries from Python."""

from __future__ import annotations

import json
import os
import sys
import timeit
from pathlib import Path

import numpy as np

import harness

sys.path.insert(0, str(harness.SOURCE / "python"))
os.environ["KILN_LIBRARY"] = str(harness.BUILD / "libkiln.so")
import kiln  # noqa: E402

SETTINGS = 'default_palette = "{}"\noutput_dir = "build"\nexport = ["glb", "godot"]\n'

HIGHLANDS = """terrain:
  size: 1024
  seed: 2
  shapes:
    - noise: { scale: 300, height: 40, octaves: 8 }
    - noise: { scale: 90, height: 6, octaves: 4, ridged: true, seed: 1 }
    - hill: { at: [-200, 100], radius: [300, 180], rotate: 20, height: 70 }
    - plateau: { at: [250, -200], radius: 120, height: 45, blend: max, smooth: 5 }
    - ridge: { points: [[-512, -350], [0, -420], [512, -300]], width: 110, height: 50 }
    - path: { points: [[-512, 0], [-200, -120], [100, 90], [512, 40]], width: 6 }
    - path: { points: [[60, -512], [-40, -100], [100, 90], [0, 512]], width: 4 }
  splat:
    - turf: { color: turf }
    - shore: { color: shore, path: { within: 4 }, noise: { scale: 6, cover: 0.85 } }
    - crag: { color: crag, slope: { above: 30 } }
    - lagoon: { color: lagoon, height: { below: -12 } }
"""

CROWD = """lint: { disable: [W118] }
scatter:
  onto: island
  chunk: 16
  place:
    - { model: [fir, fir.larch], density: 0.05, spacing: 1, lod: [60], tint: 0.2 }
    - { model: heather, density: 15.9, spacing: 0.06, align: 0.7, tilt: 10, scale: [0.2, 0.4], slope: { below: 50 },
        tint: { color: larch, shade: 0.2 } }
"""


def aim_at_godot(root: Path, palette: str) -> None:
    (root / "kiln.toml").write_text(SETTINGS.format(palette))
    (root / "project.godot").write_text("config_version=5\n")


def report(root: Path, model: str, what: str, target: str, runs: int = 9) -> None:
    seconds = harness.seconds(root, "build", model, threads=2, runs=runs)
    megabytes = harness.peak_megabytes(root, "build", model, threads=2)
    entry = json.loads((root / "build/manifest.json").read_text())["models"][model]
    made = f"{sum(entry['instances'].values())} instances" if "scatter" in entry else f"{entry['triangles']} triangles"
    written = sum(file.stat().st_size for file in (root / "build/models").iterdir()) / 2**20
    print(f"{what}: {made}, {written:.0f} MB of files")
    print(f"  two threads {seconds * 1e3:.0f} ms, {megabytes:.0f} MB at the peak{target and f' (target {target})'}")


def report_queries(root: Path, model: str, target: str) -> None:
    field = kiln.terrain.load(root, model)
    low, high = field.bounds()
    x, z = (np.random.default_rng(axis).uniform(low[axis], high[axis], 1_000_000) for axis in (0, 2))
    print(f"a million random queries of {model} from Python{target and f' (target {target})'}")
    for query in (field.height, field.normal, field.slope, field.splat):
        print(f"  {query.__name__} {min(timeit.repeat(lambda: query(x, z), number=1, repeat=9)) * 1e3:.1f} ms")


def main() -> None:
    corpus = harness.SHARED / "corpus/terrain"
    if corpus.is_dir():
        with harness.project(corpus) as root:
            aim_at_godot(root, "land")
            report(root, "valley", "the 256 m valley", "150 ms, 60 MB")
            report(root, "meadow", "the meadow, with the valley and all that it places", "")
            report_queries(root, "valley", "20 ms for heights")
    else:
        print("the valley: skipped, as ../shared is not there")
    with harness.project(harness.SOURCE / "examples/landscape") as root:
        aim_at_godot(root, "coast")
        (root / "models/highlands.kiln.yaml").write_text(HIGHLANDS)
        (root / "models/crowd.kiln.yaml").write_text(CROWD)
        report(root, "highlands", "2048 x 2048 cells", "3000 ms", runs=3)
        report(root, "crowd", "a full scatter, with its terrain and models", "500 ms", runs=5)
        report_queries(root, "highlands", "")


if __name__ == "__main__":
    main()
