import copy
import gc
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from plain_terrain import EVERY_RULE, PlainTerrain, fbm, lattice_hash

import kiln

LAYER = [{"grass": {"color": "#40a040"}}]


def load(project, text):
    project.put("land", terrain=text)
    return kiln.terrain.load(project.root, "land")


def test_the_plain_formulas_give_the_published_check_values():
    assert lattice_hash(-1, 2, 3) == 0xE1940516
    assert fbm(np.array(10.0), np.array(-20.0), 7919 * 3, 70, 5) == pytest.approx(-0.169478, abs=1e-6)


def test_every_shape_blend_and_rule_follows_its_formula(project):
    field, plain = load(project, EVERY_RULE), PlainTerrain(EVERY_RULE)
    assert_allclose(field.height(plain.x, plain.z), plain.height, atol=2e-3)
    assert_allclose(field.slope(plain.x, plain.z), plain.slope, atol=0.2)
    assert_allclose(field.splat(plain.x, plain.z), np.stack(plain.layers, -1), atol=0.02)
    assert field.layer_names == ["grass", "dirt", "rock", "sand"]
    assert_allclose(field.bounds(), [[-48, plain.height.min(), -24], [48, plain.height.max(), 24]], atol=2e-3)

    x, y, z = np.random.default_rng(1).uniform(-60, 60, (3, 2000))  # off the map too
    assert_allclose(field.height(x, z), plain.sample(plain.height, x, z), atol=2e-3)
    assert_allclose(field.normal(x, z), plain.normal(x, z), atol=4e-3)
    assert_allclose(field.distance(np.stack([x, y, z], -1)), y - field.height(x, z))
    assert_allclose(field.splat(x, z).sum(-1), 1, atol=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_the_distance_to_a_tangled_path_is_true_everywhere(project, seed):
    rolls = random.Random(seed)
    points = [[rolls.randint(-50, 30), rolls.randint(-90, 90)] for _ in range(seed + 2)]
    text = {"size": [160, 144], "cell": 1, "chunk": 16, "shapes": [{"path": {"points": points}}], "splat": LAYER}
    plain = PlainTerrain(text)
    assert_allclose(load(project, text).distance_to_path(plain.x, plain.z), plain.path, atol=1e-4)


def test_arguments_broadcast_whatever_their_type_and_layout(project):
    field = load(project, EVERY_RULE)
    x = np.arange(-6, 6).reshape(3, 4)
    expected = field.height(x.astype(float), np.full((3, 4), 2.0))
    assert_array_equal(field.height(x, 2), expected)
    assert_array_equal(field.height(x.tolist(), [[2], [2], [2]]), expected)
    assert_array_equal(field.height(x.astype(">f4").T[::-1], 2), expected.T[::-1])
    assert field.height(-6, 2).shape == () and field.height(-6, 2) == expected[0, 0]
    assert field.normal(1, 2).shape == (3,) and field.splat(x, 0).shape == (3, 4, 4)
    assert field.slope([], []).shape == (0,) and field.distance([0, 9, 0]).shape == ()
    assert np.isnan(field.height([np.nan, 0], [0, np.nan])).all() and np.isnan(field.normal(np.nan, 0)).all()
    assert field.height(np.inf, -np.inf) == field.height(48, -24)
    with pytest.raises(ValueError):
        field.height([1, 2], [1, 2, 3])
    with pytest.raises(ValueError, match="x, y and z"):
        field.distance([[1, 2]])


def test_a_terrain_without_paths_is_infinitely_far_from_one(project):
    assert load(project, {"size": 32, "splat": LAYER}).distance_to_path(0, 0) == np.inf


def test_threads_load_and_query_at_once(project):
    expected = load(project, EVERY_RULE).height(3, 4)
    with ThreadPoolExecutor(4) as pool:
        fields = list(pool.map(lambda _: kiln.terrain.load(str(project.root / "models"), "land"), range(8)))
        gc.collect()
        assert set(pool.map(lambda field: float(field.height(3, 4)), fields)) == {float(expected)}
    with pytest.raises(TypeError):
        copy.copy(fields[0])  # it would outlive the memory that it points to


def test_faults_are_raised_with_their_findings_and_nothing_is_printed(project, capfd):
    with pytest.raises(kiln.KilnError, match=r"land\.kiln\.yaml:4: E003: .*too large") as raised:
        load(project, {"size": 32, "cell": 99, "splat": LAYER})
    assert raised.value.findings[0].where == "terrain.cell"
    with pytest.raises(kiln.KilnError, match="did you mean 'land'"):
        kiln.terrain.load(project.root, "lands")
    with pytest.raises(kiln.KilnError, match="no such folder"):
        kiln.terrain.load(project.root / "elsewhere", "land")
    project.put_cube("cube")
    with pytest.raises(kiln.KilnError, match="'cube' is not a terrain"):
        kiln.terrain.load(project.root, "cube")
    lost = [{"hill": {"at": [90, 0], "radius": 5, "height": 1}}]
    assert [each.rule for each in load(project, {"size": 32, "shapes": lost, "splat": LAYER}).findings] == ["W117"]
    assert capfd.readouterr() == ("", "")
