"""Scatters and effects, rolled again here with Python's own random.Random."""

import math
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose
from plain_terrain import EVERY_RULE, PlainTerrain, rule_weight

UP = np.array([0.0, 1, 0])


def within(span, share):
    low, high = np.broadcast_to(span, 2)
    return low + (high - low) * share


def turn_up_to(direction):
    across = np.cross(np.eye(3), np.cross(UP, direction / np.linalg.norm(direction)))
    return np.eye(3) + across + across @ across / (1 + direction[1] / np.linalg.norm(direction))


def instance(entry, draws, place, normal):
    yaw = math.radians(within(entry.get("rotate", [0, 360]), draws[3]))
    lean, heading = math.radians(entry.get("tilt", 0) * draws[5]), 2 * math.pi * draws[6]
    leaning = np.array([math.cos(heading) * math.sin(lean), math.cos(lean), math.sin(heading) * math.sin(lean)])
    turned = np.array([[math.cos(yaw), 0, math.sin(yaw)], [0, 1, 0], [-math.sin(yaw), 0, math.cos(yaw)]])
    axes = turn_up_to(UP + (normal - UP) * entry.get("align", 0)) @ turn_up_to(leaning) @ turned
    return [*(place - UP * entry.get("sink", 0)), *(axes.T * within(entry.get("scale", 1), draws[4])).flat]


def plain_scatter(text, land):
    """For each group, its rows of chunk z, chunk x, instance and shade draws, in the order of the file."""
    groups, taken = {}, np.empty((0, 3))
    for index, entry in enumerate(text["place"]):
        rolls = random.Random(f"kiln-scatter:{text['seed']}:{index}")
        draws = np.array([[rolls.random() for _ in range(10)] for _ in range(round(entry["density"] * 96 * 48))])
        x, z = 96 * draws[:, 0] - 48, 48 * draws[:, 1] - 24
        y, normals = land.sample(land.height, x, z), land.normal(x, z)
        slope, path = np.degrees(np.arccos(normals[:, 1])), land.sample(land.path, x, z)
        chance = rule_weight(entry, 104729 * text["seed"] + 7 * index + 1, x, z, y, slope, path)
        if "splat" in entry:
            chance *= sum(land.sample(land.layers[["grass", "dirt"].index(name)], x, z) for name in entry["splat"])
        spacing = entry.get("spacing", 0)
        for i in np.flatnonzero(draws[:, 2] < chance):
            if spacing and (np.hypot(taken[:, 0] - x[i], taken[:, 1] - z[i]) < np.maximum(taken[:, 2], spacing)).any():
                continue
            taken = np.vstack([taken, [x[i], z[i], spacing]])
            name = entry["model"][int(draws[i, 9] * len(entry["model"]))].replace(".", "_")
            row = instance(entry, draws[i], np.array([x[i], y[i], z[i]]), normals[i])
            chunk = (z[i] + 24) // 20, (x[i] + 48) // 20
            groups.setdefault(f"p{index}_{name}", []).append([*chunk, *row, *draws[i, 7:9]])
    return {name: np.array(sorted(rows, key=lambda row: row[:2])) for name, rows in groups.items()}


def test_a_scatter_places_what_the_formulas_do(project):
    text = {"onto": "land", "seed": 7, "chunk": 20, "place": [
        {"model": ["cube"], "density": 0.05, "spacing": 6, "slope": {"below": 20}, "path": {"beyond": 5}, "sink": 0.2},
        {"model": ["cube"], "density": 0.03, "height": {"above": 2}, "rotate": [10, 40]},
        {"model": ["cube", "cube.red"], "density": 0.4, "spacing": 0.8, "scale": [0.5, 2], "tilt": 25, "align": 0.7,
         "splat": ["grass", "dirt"], "noise": {"scale": 12, "cover": 0.6, "seed": 4},
         "tint": {"color": "#ff0000", "shade": 0.2}},
        {"model": ["cube"], "density": 0.2, "spacing": 2},
        {"model": ["cube"], "density": 0.2, "spacing": 0.8},
    ]}
    project.put("land", terrain=EVERY_RULE)
    project.put_cube("cube", variants={"red": {"swap": {"#808080": "#ff0000"}}})
    project.put("things", scatter=text)
    project.build("things")

    expected, written = plain_scatter(text, PlainTerrain(EVERY_RULE)), project.output("models/things.scatter.json")
    assert written["area"] == {"min": [-48, -24], "max": [48, 24]}
    assert [group["node"] for group in written["groups"]] == sorted(expected) and len(expected) == 6
    for group in written["groups"]:
        rows = expected[group["node"]]
        assert_allclose(group["instances"], rows[:, 2:14], atol=3e-3)
        chunks = [chunk["node"] for chunk in group["chunks"] for _ in range(chunk["count"])]
        assert chunks == [f"chunk_{x:.0f}_{z:.0f}" for z, x in rows[:, :2]]
        assert (project.root / "out" / group["glb"]).exists() and ("colors" in group) == (group["place"] == 2)
        if "colors" in group:
            assert_allclose(group["colors"], (1 - np.outer(0.3 * rows[:, 15], [0, 1, 1])) * (1 - 0.2 * rows[:, 14:15]),
                            atol=1e-4)
    assert project.output("manifest.json")["models"]["things"]["instances"] == {k: len(v) for k, v in expected.items()}


def direction(rolls):
    y, angle = 2 * rolls.random() - 1, 2 * math.pi * rolls.random()
    return np.array([math.sqrt(1 - y * y) * math.cos(angle), y, math.sqrt(1 - y * y) * math.sin(angle)])


@pytest.mark.parametrize("seed", [3, -3, 2_000_000_000])
def test_particles_take_fourteen_draws_each_from_one_stream(project, seed):
    emitters = [
        {"model": "cube", "count": 40, "at": [0.1, 2, -0.3], "spread": 0.7, "delay": [0, 0.2], "life": [0.5, 1.1],
         "velocity": {"min": [-0.5, 1, -0.4], "max": [0.5, 2.2, 0.6]}, "burst": [1, 2.7], "spin": [-720.3, 90]},
        {"model": "cube", "count": 2, "at": [0, 0, 0], "spread": 0, "delay": 1, "life": 0.25,
         "velocity": {"min": [1, 2, 3], "max": [1, 2, 3]}, "burst": 3, "spin": 0},
    ]
    project.put_cube("cube")
    project.put("burst", effect={"seed": seed, "emit": emitters})
    project.build()
    written = project.output("models/burst.effect.json")
    assert written["duration"] == 1.3 and "floor" not in written

    rolls, expected = random.Random(seed), []
    for index, emitter in enumerate(emitters):
        for _ in range(emitter["count"]):
            delay, life = within(emitter["delay"], rolls.random()), within(emitter["life"], rolls.random())
            at = emitter["at"] + direction(rolls) * emitter["spread"] * rolls.random()**(1 / 3)
            outward = direction(rolls)
            velocity = [within(span, rolls.random()) for span in zip(*emitter["velocity"].values())]
            velocity += outward * within(emitter["burst"], rolls.random())
            fields = {"emitter": index, "delay": delay, "life": life, "at": at, "velocity": velocity,
                      "axis": direction(rolls), "spin": within(emitter["spin"], rolls.random())}
            expected.append({key: np.round(value, 6).tolist() for key, value in fields.items()})
    assert written["particles"] == expected
