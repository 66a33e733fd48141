"""Inputs for the scale sweep. Each writer makes a project's model `m`, with `count` of one kind of thing."""

from __future__ import annotations

import json
import math
import random
import shutil
import struct
import subprocess
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import hard_bench
from harness import KILN, SOURCE

COLORS = ["red", "blue", "gold", "green", "teal", "orange", "brown", "white"]
BALL = "{ sphere: { at: [0, 0.3, 0], radius: 0.3 }, color: red }"
BOULDER = ("{ ellipsoid: { at: [0, 0.5, 0], radii: [0.7, 0.5, 0.6] }, color: stone, "
           "noise: { amount: 0.05, scale: 0.12 } }")
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def write(root: Path, name: str, head: str, parts: Iterable[str] = ()) -> None:
    listed = "".join(f"  - {part}\n" for part in parts)
    (root / f"models/{name}.kiln.yaml").write_text(head + "\n" + (listed and f"parts:\n{listed}"))


def export(root: Path, settings: str = "") -> None:
    """Turns on every kind of output."""
    (root / "project.godot").write_text("config_version=5\n")
    (root / "kiln.toml").write_text(f'default_palette = "main"\nexport = ["glb", "godot", "vault"]\n{settings}\n')


def on_ball(index: int, count: int, radius: float) -> list[float]:
    """Evenly spread points about [0, 1, 0]."""
    y = 1 - (2 * index + 1) / count
    ring, turn = math.sqrt(1 - y * y), 2.39996 * index
    return [round(x, 4) for x in (radius * ring * math.cos(turn), 1 + radius * y, radius * ring * math.sin(turn))]


def studs(count: int, extra: str) -> list[str]:
    """A ball under `count` smaller ones. In `extra`, # stands for the stud's number."""
    return ["{ sphere: { at: [0, 1, 0], radius: 0.8 }, color: white }"] + [
        f"{{ sphere: {{ at: {on_ball(i, count, 0.8)}, radius: {0.9 / math.sqrt(count):.4f} }}, "
        f"color: {COLORS[i % 4]}, {extra.replace('#', str(i))} }}" for i in range(count)]


def blended_parts(root: Path, count: int) -> None:
    write(root, "m", f"budget: {count * 60}", studs(count, "blend: 0.01"))


def kept_parts(root: Path, count: int) -> None:
    write(root, "m", f"budget: {count * 60}", studs(count, "keep: true"))


def placed_parts(root: Path, count: int) -> None:
    write(root, "m", f"budget: {count * 60}", ["{ sphere: { at: [0, 1, 0], radius: 0.8 }, color: white, id: body }"] + [
        f"{{ cone: {{ radius: 0.02, height: 0.1, sides: 6 }}, color: red, "
        f"on: {{ part: body, near: {on_ball(i, count, 1)} }} }}"
        for i in range(count)])


def cuts(root: Path, count: int) -> None:
    write(root, "m", f"budget: {count * 60}", studs(count, "cut: true"))


def rigid_ids(root: Path, count: int) -> None:
    export(root)
    write(root, "m", f"budget: {count * 60}\nskin: rigid\ncollision: parts", studs(count, "id: s#, blend: 0.01"))


def separate_ids(root: Path, count: int) -> None:
    rig = "".join(f"  s{i}: {{ separate: true }}\n" for i in range(count))
    write(root, "m", f"budget: {count * 60}\nskin: soft\nrig:\n{rig}", studs(count, "id: s#"))


def colors(root: Path, count: int) -> None:
    export(root, "atlas = true\natlas_ao = true")
    write(root, "m", f"budget: {count * 60}", [part.replace(COLORS[(i - 1) % 4], f'"#{i * 997:06x}"')
                                               for i, part in enumerate(studs(count, "blend: 0.01"))])


def patterns(root: Path, count: int) -> None:
    band = "pattern: { type: band, color: black, size: 0.01, frame: part }"
    write(root, "m", f"budget: {count * 150}", studs(count, band))


def path_points(root: Path, count: int) -> None:
    points = [[round(value, 4) for value in (math.cos(i / 5), 0.1 + i / 400, math.sin(i / 5))] for i in range(count)]
    write(root, "m", f"budget: {count * 50}", [f"{{ tube: {{ points: {points}, radius: 0.025 }}, color: red }}"])


def outline_points(root: Path, count: int) -> None:
    """A gear, once hard and once smooth."""
    points = [[round((1 + i // 2 % 2 * 20 / count) * turn(2 * math.pi * i / count), 5) for turn in (math.cos, math.sin)]
              for i in range(count)]
    write(root, "m", f"budget: {count * 20}", [
        f"{{ extrude: {{ at: [0, {y}, 0], points: {points}, height: 0.1 }}, color: red, hard: {hard} }}"
        for y, hard in ((0.05, "true"), (0.14, "false"))])


def hard_comb(root: Path, count: int) -> None:
    """Teeth flush with one long beam, each a node of its own."""
    write(root, "m", "budget: 500000\nskin: rigid", [
        f"{{ box: {{ at: [{count / 100}, 0.05, 0], size: [{count / 50}, 0.1, 0.1] }}, color: red, hard: true }}",
        *(f"{{ box: {{ at: [{i / 50 + 0.01:.2f}, 0.15, 0], size: [0.01, 0.1, 0.1] }}, color: red, hard: true, "
          f"id: t{i} }}" for i in range(count))])


def hard_wall(root: Path, count: int) -> None:
    hard_bench.write_model(root, hard_bench.wall(count))


def hard_rubble(root: Path, count: int) -> None:
    hard_bench.write_model(root, hard_bench.rubble(count))


def glyphs(root: Path, count: int) -> None:
    shutil.copy(FONT, root / "font.ttf")
    words = ("The quick brown fox jumps over a lazy dog " * count).replace(" ", "")[:count]
    text = "\\n".join(words[start:start + 20] for start in range(0, count, 20))
    write(root, "m", "budget: 500000", [
        f'{{ extrude: {{ text: "{text}", font: font.ttf, text_size: 0.3, height: 0.05 }}, '
        "bevel: 0.006, color: gold }"])


def triangles(root: Path, count: int) -> None:
    write(root, "m", f"budget: {count}\nresolution: {1.6 / math.sqrt(count):.5f}\nmax_cells: 1024\n"
          f"lod: [{count // 4}]\ncollision: convex", [BOULDER])


def texels(root: Path, count: int) -> None:
    write(root, "m", f"normal_map: {2 ** round(math.log2(count) / 2)}\nshade: {{ cavity: 0.4 }}\n"
          "relief: [{ on: root, kind: scales, length: 0.06, width: 0.05, color: brown, color_to: gold }]", [BOULDER])


def centipede(bones: int, clips: int, extra: str = "") -> tuple[str, list[str]]:
    parts = [f"{{ capsule: {{ from: [0, 0.2, {i / 10}], to: [0, 0.2, {(i + 1) / 10}], radius: {0.1 + i % 2 / 50} }}, "
             f"id: b{i}, color: {COLORS[i % 2]}, blend: 0.02 }}" for i in range(bones)]
    rig = "".join(f"  b{i}: {{ pivot: [0, 0.2, {i / 10}], parent: {f'b{i - 1}' if i else 'root'}{extra} }}\n"
                  for i in range(bones))
    pose = ", ".join(f"b{i}: {{ rotate: [1, 2, 0] }}" for i in range(bones))
    motions = ["cycle: { type: chain, frames: 30, angle: 5 }",
               f"keys: [{{ at: 0 }}, {{ at: 1, pose: {{ {pose} }} }}, {{ at: 2 }}]"]
    animations = "".join(f"  c{i}: {{ {motions[i % 2]} }}\n" for i in range(clips))
    head = f"budget: {bones * 400}\nskin: soft\nmax_cells: 1024\nresolution: 0.015\n"
    return f"{head}rig:\n{rig}animations:\n{animations}", parts


def bones(root: Path, count: int) -> None:
    export(root)
    write(root, "m", *centipede(count, 2))


def gibs(root: Path, count: int) -> None:
    head, parts = centipede(count, 1)
    for i in range(count):
        head = head.replace(f"  b{i}: {{ pivot", f"  b{i}: {{ gib: [b{i}], pivot")
    write(root, "m", head, parts)


def clips(root: Path, count: int) -> None:
    export(root)
    write(root, "m", *centipede(100, count))


def variants(root: Path, count: int) -> None:
    export(root)
    swaps = "".join(f'  v{i}: {{ swap: {{ red: "#{i + 1:06x}" }} }}\n' for i in range(count))
    write(root, "m", f"variants:\n{swaps}", studs(20, "blend: 0.02"))


def models(root: Path, count: int) -> None:
    """Light ones, so that the cost of handling each shows beside that of meshing it."""
    export(root)
    for i in range(count):
        write(root, f"m{i or ''}", "budget: 300", [
            f"{{ box: {{ at: [0, 0.25, 0], size: [{0.5 + i / 1e4}, 0.5, 0.4] }}, chamfer: 0.02, "
            f"color: {COLORS[i % 8]} }}"])


def scene(root: Path, names: list[str]) -> None:
    placed = "".join(f"  - {{ model: {name}, at: [{i % 60}, 0, {i // 60}] }}\n" for i, name in enumerate(names))
    write(root, "m", f"instances:\n{placed}")


def instances(root: Path, count: int) -> None:
    export(root)
    write(root, "ball", "budget: 300", [BALL])
    scene(root, ["ball"] * count)


def placed_models(root: Path, count: int) -> None:
    models(root, count)
    scene(root, [f"m{i}" for i in range(1, count)])


def particles(root: Path, count: int) -> None:
    write(root, "ball", "budget: 40", [BALL])
    emitter = "    - { model: ball, count: 1000, at: [0, 1, 0], burst: [1, 9], gravity: 9.8, life: [1, 3] }\n"
    write(root, "m", "effect:\n  floor: 0\n  emit:\n" + emitter * (count // 1000))


def land(root: Path, name: str, side: int) -> None:
    write(root, name, f"""terrain:
  size: {side}
  shapes:
    - noise: {{ scale: 80, height: 9, octaves: 8 }}
    - path: {{ points: [[{-side / 2}, 0], [0, 20], [{side / 2}, -10]], width: 4 }}
  splat:
    - grass: {{ color: green }}
    - rock: {{ color: stone, slope: {{ above: 30 }} }}
    - track: {{ color: gold, path: 2 }}""")


def terrain_cells(root: Path, count: int) -> None:
    export(root)
    land(root, "m", 32 * round(math.sqrt(count) / 64))


def landforms(root: Path, count: int) -> None:
    dice = random.Random(1)
    places = [(dice.randint(-120, 120), dice.randint(-120, 120)) for _ in range(count)]
    shapes = "".join(f"    - hill: {{ at: [{x}, {z}], radius: 8, height: 1 }}\n" if i % 10 else
                     f"    - path: {{ points: [[{x}, {z}], [{x + 9}, {z + 5}], [{x + 20}, {z}]] }}\n"
                     for i, (x, z) in enumerate(places))
    write(root, "m", f"terrain:\n  splat: [grass: {{ color: green }}]\n  shapes:\n{shapes}")


def scattered(root: Path, count: int) -> None:
    export(root)
    land(root, "land", 256)
    write(root, "ball", "budget: 40", [BALL])
    entry = f"{{ model: ball, density: {count / 256**2}, spacing: 0.05, tint: 0.2 }}"
    write(root, "m", f"scatter: {{ onto: land, place: [{entry}] }}")


def scatters(root: Path, count: int) -> None:
    land(root, "m", 512)
    write(root, "ball", "budget: 40", [BALL])
    for i in range(count):
        write(root, f"s{i}", f"scatter: {{ onto: m, seed: {i}, place: [{{ model: ball, density: 0.004 }}] }}")


def write_glb(path: Path, document: dict[str, object], *arrays: bytes) -> None:
    starts = [sum(map(len, arrays[:i])) for i in range(len(arrays) + 1)]
    text = json.dumps({"asset": {"version": "2.0"}, "buffers": [{"byteLength": starts[-1]}], **document,
                       "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": len(array)}
                                       for start, array in zip(starts, arrays)]}).encode()
    text += b" " * (-len(text) % 4)
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + starts[-1], len(text), b"JSON") + text +
                     struct.pack("<I4s", starts[-1], b"BIN") + b"".join(arrays))


def write_scan(path: Path, side: int, copies: int) -> None:
    """A bumpy ring of 2 x side x side triangles with vertex colours, placed `copies` times."""
    u, v = np.meshgrid(*[np.arange(side) * 2 * np.pi / side] * 2, indexing="ij")
    tube = 0.3 + 0.03 * np.sin(9 * u) * np.sin(7 * v)
    points = np.stack([(1 + tube * np.cos(v)) * np.cos(u), tube * np.sin(v), (1 + tube * np.cos(v)) * np.sin(u)], -1)
    points = points.reshape(-1, 3).astype("<f4")
    colors = np.stack([0.5 + 0.5 * np.sin(3 * u), 0.5 + 0.5 * np.cos(v), 0 * u + 0.2], -1).astype("<f4")
    a = np.arange(side * side, dtype="<u4").reshape(side, side)
    b, c, d = np.roll(a, -1, 1), np.roll(a, (-1, -1), (0, 1)), np.roll(a, -1, 0)
    indices = np.stack([a, b, c, a, c, d], -1)
    vectors = {"componentType": 5126, "count": len(points), "type": "VEC3"}
    write_glb(path, {
        "scenes": [{"nodes": list(range(copies))}],
        "nodes": [{"mesh": 0, "name": f"n{i}", "translation": [3 * (i % 50), 0, 3 * (i // 50)]} for i in range(copies)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2}]}],
        "accessors": [{"bufferView": 0, **vectors, "min": points.min(0).tolist(), "max": points.max(0).tolist()},
                      {"bufferView": 1, **vectors},
                      {"bufferView": 2, "componentType": 5125, "count": indices.size, "type": "SCALAR"}],
    }, points.tobytes(), colors.tobytes(), indices.tobytes())


def imported_triangles(root: Path, count: int) -> None:
    write_scan(root / "scan.glb", round(math.sqrt(count / 2)), 1)
    write(root, "m", "budget: 20000\nsource: { file: scan.glb, licence: CC0-1.0 }")


def imported_nodes(root: Path, count: int) -> None:
    write_scan(root / "scan.glb", 6, count)
    write(root, "m", f"budget: {count * 30}\nsource: {{ file: scan.glb, licence: CC0-1.0 }}\n"
          "process: { recolor: keep }")


def mistakes(root: Path, count: int) -> None:
    """Every part has an id of its own, and a rig entry that misspells it."""
    dice = random.Random(1)
    ids = ["".join(dice.choices("abcdefghijklmnop", k=9)) for _ in range(count)]
    write(root, "m", "rig:\n" + "".join(f"  {name}x: {{ parent: root }}\n" for name in ids),
          [f"{{ sphere: {{ radius: 0.1 }}, color: red, id: {name} }}" for name in ids])


def knight(root: Path, _count: int) -> None:
    write(root, "m", "extends: [body_big, head_old, helmet_sallet, armour_breastplate, armour_pauldrons, armour_cape]\n"
          "animations: { walk: { cycle: { type: walk } } }")


def aircraft(root: Path, _count: int) -> None:
    subprocess.run([KILN, "new", "model", "m", "--template", "aircraft", "--lod"], cwd=root, check=True,
                   stdout=subprocess.DEVNULL)


def bean(root: Path, _count: int) -> None:
    shutil.copy(SOURCE / "data/new/bean.kiln.yaml", root / "models/m.kiln.yaml")
