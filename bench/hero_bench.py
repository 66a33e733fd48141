"""Close-up models: baked maps, hundreds of locks, and a rebuild after an animation edit."""

from __future__ import annotations

from pathlib import Path

import harness

MANE = """class: hero
budget: 60000
resolution: 0.003
max_cells: 400
normal_map: 0
parts:
  - { capsule: { from: [0, 0.2, 0], to: [0, 0.5, 0], radius: 0.2 }, color: blue }
  - { sphere: { at: [0, 0.85, 0], radius: 0.2 }, id: head, color: skin, blend: 0.04 }
  - repeat: 500
    parts:
      - lock:
          points: [[0, 0.19, 0], [0, 0.235, 0.05], [0, 0.225, 0.14]]
          width: 0.04
          width_to: 0.004
          thickness: 0.012
          thickness_to: 0.006
          facing: [0, 1, 0]
          smooth: true
        at: [0, 0.85, 0]
        rotate: [4 * sqrt(i), 137.5 * i, 0]
        id: hair
        color: hair
        blend: 0.01
        blend_to: head
        gradient: { to: gold }
"""


def time_with_maps(source: Path, name: str, clip_text: str) -> None:
    with harness.project(source) as root:
        cold = harness.seconds(root, "build", name, threads=2, runs=3)
        memory = harness.peak_megabytes(root, "build", name, threads=2)
        path = root / f"models/{name}.kiln.yaml"
        text, edits = path.read_text(), []
        for fps in range(20, 25):
            path.write_text(text.replace(clip_text, f"fps: {fps}", 1))
            edits.append(harness.seconds(root, "build", name, threads=2, runs=1, cold=False))
    print(f"{name}: cold {cold:.2f} s in {memory:.0f} MB; after an animation edit {min(edits) * 1e3:.0f} ms")


def main() -> None:
    time_with_maps(harness.SOURCE / "examples", "dragon", "fps: 3")
    if (harness.SHARED / "corpus/hero").exists():
        time_with_maps(harness.SHARED / "corpus/hero", "owl", "fps: 8")
    else:
        print("owl: skipped, as there is no ../shared/corpus/hero")
    with harness.project() as root:
        (root / "models/mane.kiln.yaml").write_text(MANE)
        print(f"500 locks with gradients: cold {harness.seconds(root, 'build', threads=2, runs=3):.2f} s")


if __name__ == "__main__":
    main()
