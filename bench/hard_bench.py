"""Hard surfaces: a cold, one-thread `kiln build` beside Manifold, and how the time grows with the number of parts."""

from __future__ import annotations

import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import harness

Part = dict[str, Any]


def wall(count: int) -> list[Part]:
    """Flush bricks, some standing proud, with a bolt in every fifth and a slit through every eleventh."""
    parts: list[Part] = []
    for brick in range(count * 55 // 71):
        column, row = divmod(brick, 8)
        at = [0.5 * column + 0.25 * (row % 2), 0.15 + 0.3 * row, 0.02 * (brick % 3 == 0)]
        parts.append({"at": at, "size": [0.5, 0.3, 0.6]})
        if brick % 5 == 0:
            parts.append({"at": [*at[:2], 0.32], "radius": 0.05, "height": 0.1, "sides": 12, "rotate": [90, 0, 0]})
        if brick % 11 == 0:
            parts.append({"at": at, "size": [0.1, 0.5, 1], "cut": True})
    return parts


def rubble(count: int) -> list[Part]:
    """Boxes at any angle, sunk into one floor, which they all cut up."""
    roll = random.Random(1)
    side = 0.5 * count**0.5
    return [{"at": [side / 2, -0.1, side / 2], "size": [side + 1, 0.2, side + 1]}] + [
        {
            "at": [round(roll.uniform(0, side), 3), 0.05, round(roll.uniform(0, side), 3)],
            "size": [round(roll.uniform(0.2, 0.4), 3) for _ in range(3)],
            "rotate": [roll.randrange(360) for _ in range(3)],
        }
        for _ in range(count - 1)
    ]


def write_model(root: Path, parts: list[Part]) -> None:
    lines = ["class: building", "budget: 500000", "origin: base", "lint: { disable: [W108] }", "parts:"]
    for part in parts:
        shape = json.dumps({key: value for key, value in part.items() if key != "cut"}).replace('"', "")
        joining = "cut: true" if part.get("cut") else "color: stone, hard: true"
        lines.append(f"  - {{ {'box' if 'size' in part else 'cylinder'}: {shape}, {joining} }}")
    (root / "models/m.kiln.yaml").write_text("\n".join(lines) + "\n")


def compare(layout: Callable[[int], list[Part]], count: int) -> float:
    parts = layout(count)
    with harness.project() as root:
        write_model(root, parts)
        seconds = harness.seconds(root, "build", "m")
        triangles = json.loads((root / "build/manifest.json").read_text())["models"]["m"]["triangles"]
    run = subprocess.run(["node", harness.SOURCE / "bench/hard_peer.mjs"], input=json.dumps(parts), text=True,
                         stdout=subprocess.PIPE, check=True)
    peer = json.loads(run.stdout)
    print(f"{layout.__name__}, {len(parts)} parts: {seconds * 1e3:.1f} ms and {triangles} triangles; Manifold "
          f"{peer['seconds'] * 1e3:.0f} ms and {peer['triangles']}: {peer['seconds'] / seconds:.1f}x")
    return seconds


if __name__ == "__main__":
    for each in (wall, rubble):
        few, many = compare(each, 200), compare(each, 2000)
        print(f"{each.__name__}: ten times the parts take {many / few:.1f} times as long")
