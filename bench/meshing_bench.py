"""A cold `kiln build` of two smooth models, beside the open pipeline's geometry alone."""

from __future__ import annotations

import json
import math
import struct
import subprocess
from pathlib import Path

import numpy as np

import harness
from smooth_peer import Array, Point, Solid, mesh, surface_error


def point(x: float, y: float, z: float) -> Point:
    return (round(x, 4), round(y, 4), round(z, 4))


def robot() -> list[Solid]:
    solids = [
        Solid("ellipsoid", (0, 0.5, 0), (0.28, 0.3, 0.24)),
        Solid("box", (0, 0.93, 0), (0.22, 0.15, 0.17), radius=0.07, blend=0.04),
        Solid("box", (0, 0.93, 0.19), (0.16, 0.07, 0.05), radius=0.03, blend=0.01, cut=True),
        Solid("box", (0, 0.55, -0.26), (0.16, 0.17, 0.08), radius=0.03, blend=0.02),
        Solid("capsule", (0, 1.05, 0), (0.03, 1.18, 0), radius=0.018, blend=0.02),
        Solid("ellipsoid", (0.03, 1.2, 0), (0.035, 0.035, 0.035), blend=0.01),
    ]
    for side in (-1, 1):
        solids += [
            Solid("ellipsoid", (0.08 * side, 0.93, 0.14), (0.04, 0.045, 0.03)),
            Solid("ellipsoid", (0.22 * side, 0.93, 0), (0.04, 0.07, 0.07), blend=0.01),
            Solid("capsule", (0.25 * side, 0.64, 0), (0.4 * side, 0.5, 0), radius=0.05, blend=0.04),
            Solid("capsule", (0.4 * side, 0.5, 0), (0.42 * side, 0.36, 0.1), radius=0.045, blend=0.01),
            Solid("ellipsoid", (0.42 * side, 0.32, 0.13), (0.06, 0.07, 0.07), blend=0.02),
            Solid("capsule", (0.12 * side, 0.28, 0), (0.14 * side, 0.08, 0), radius=0.065, blend=0.04),
            Solid("box", (0.14 * side, 0.04, 0.04), (0.08, 0.04, 0.13), radius=0.035, blend=0.02),
        ]
    return solids


def octopus() -> list[Solid]:
    solids = [Solid("ellipsoid", (0, 0.85, -0.05), (0.38, 0.46, 0.42))]
    for arm in range(8):
        def along(t: float, lift: float = 0) -> Point:
            turn, reach = arm * math.pi / 4 + 0.35 * math.sin(5 * t + arm), 0.2 + 0.85 * t
            height = 0.07 + 0.45 * math.exp(-5 * t) + 0.45 * t**5
            return point(reach * math.cos(turn), height + lift, reach * math.sin(turn))

        for i in range(22):
            radius = round(0.105 - 0.004 * i, 4)
            solids.append(Solid("capsule", along(i / 22), along((i + 1) / 22), radius=radius, blend=0.02))
            if 3 < i < 19:
                solids.append(Solid("ellipsoid", along(i / 22, radius), (0.02, 0.016, 0.02), blend=0.008))
    return solids


def triangles_of(path: Path) -> Array:
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20:20 + length])

    def accessor(index: int, width: int) -> Array:
        entry = document["accessors"][index]
        start = 28 + length + document["bufferViews"][entry["bufferView"]]["byteOffset"]
        kind = {5123: "u2", 5125: "u4", 5126: "f4"}[entry["componentType"]]
        return np.frombuffer(data, kind, width * entry["count"], start).reshape(-1, 3)

    (primitive,) = document["meshes"][0]["primitives"]
    return accessor(primitive["attributes"]["POSITION"], 3)[accessor(primitive["indices"], 1)].astype("f8")


def compare(name: str, solids: list[Solid], cell: float, budget: int) -> None:
    with harness.project() as root:
        path = root / f"models/{name}.kiln.yaml"
        parts = "".join(solid.text() for solid in solids)
        path.write_text(f"budget: {budget}\nresolution: {cell}\nmax_cells: 640\nparts:\n{parts}")
        one, two = (harness.seconds(root, "build", threads=threads, runs=15) for threads in (1, 2))
        memory = harness.peak_megabytes(root, "build", threads=2)
        mean, worst = surface_error(solids, triangles_of(root / f"build/models/{name}.glb"))
        stages = subprocess.run([harness.BUILD / "bench/stage_times", path], check=True, capture_output=True, text=True)
    peer, peer_mesh = min((mesh(solids, cell, budget) for _ in range(3)), key=lambda run: run[0])
    peer_mean, peer_worst = surface_error(solids, peer_mesh)
    print(f"{name}: {len(solids)} parts, {budget} triangles")
    print(f"  one thread   {one * 1e3:.1f} ms, peer {peer * 1e3:.0f} ms: {peer / one:.1f}x")
    print(f"  two threads  {two * 1e3:.1f} ms: {one / two:.2f}x, in {memory:.0f} MB")
    print(f"  mean error   {mean * 1e3:.2f} mm, peer {peer_mean * 1e3:.2f}")
    print(f"  worst error  {worst * 1e3:.2f} mm, peer {peer_worst * 1e3:.2f}")
    print(f"  stages       {stages.stdout}", end="")


if __name__ == "__main__":
    compare("robot", robot(), 0.008, 6000)
    compare("octopus", octopus(), 0.005, 20000)
