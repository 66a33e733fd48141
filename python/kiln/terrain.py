"""A terrain as a heightfield: arrays in, arrays out."""

from __future__ import annotations

import os
import weakref
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kiln._library import library
from kiln.errors import Finding, KilnError

Floats = NDArray[np.float64]


def _doubles(values: ArrayLike) -> Floats:
    return np.require(values, np.float64, ["C", "A", "E"])


def _findings_of(model: int) -> tuple[Finding, ...]:
    listed = library().kiln_model_findings(model)
    return tuple(
        Finding(f.rule.decode(), f.is_error, os.fsdecode(f.path), f.line, f.column, os.fsdecode(f.where),
                os.fsdecode(f.cause), os.fsdecode(f.fix))
        for f in listed.items[:listed.count])


class Heightfield:
    """Made by `load`. `x` and `z` are numbers or arrays that broadcast together, in metres from the map's centre.

    Answers are bilinear between grid points, and a place off the map gets the answer for the nearest one on it.
    """

    def __init__(self, model: int) -> None:
        self._model = model
        weakref.finalize(self, library().kiln_model_release, model).atexit = False
        self._field = library().kiln_model_heightfield(model)
        self.findings = _findings_of(model)
        self.layer_names: list[str] = [library().kiln_heightfield_layer_name(self._field, i).decode()
                                       for i in range(library().kiln_heightfield_layer_count(self._field))]

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Heightfield cannot be copied or pickled: share it, or load it again")

    def _query(self, name: str, x: ArrayLike, z: ArrayLike, each: tuple[int, ...] = ()) -> Floats:
        xs, zs = map(_doubles, np.broadcast_arrays(x, z))
        out = np.empty(xs.shape + each)
        getattr(library(), f"kiln_heightfield_{name}")(self._field, xs, zs, xs.size, out)
        return out

    def height(self, x: ArrayLike, z: ArrayLike) -> Floats:
        """The ground's y."""
        return self._query("height", x, z)

    def normal(self, x: ArrayLike, z: ArrayLike) -> Floats:
        """Unit vectors, along a new last axis."""
        return self._query("normal", x, z, (3,))

    def slope(self, x: ArrayLike, z: ArrayLike) -> Floats:
        """Degrees from level."""
        return self._query("slope", x, z)

    def splat(self, x: ArrayLike, z: ArrayLike) -> Floats:
        """The layers' weights along a new last axis, in the order of `layer_names`. They sum to 1."""
        return self._query("splat", x, z, (library().kiln_heightfield_layer_count(self._field),))

    def distance_to_path(self, x: ArrayLike, z: ArrayLike) -> Floats:
        """Metres to the nearest path's centre line; infinity when there is no path."""
        return self._query("distance_to_path", x, z)

    def distance(self, points: ArrayLike) -> Floats:
        """y minus the height, for points whose last axis is x, y, z."""
        xyz = _doubles(points)
        if xyz.shape[-1:] != (3,):
            raise ValueError(f"points need x, y and z along their last axis, not the shape {xyz.shape}")
        out = np.empty(xyz.shape[:-1])
        library().kiln_heightfield_distance(self._field, xyz, out.size, out)
        return out

    def bounds(self) -> tuple[Floats, Floats]:
        """The least and the greatest x, y and z."""
        box = library().kiln_model_bounds(self._model)
        return np.array(box.min, np.float64), np.array(box.max, np.float64)


def load(project: str | os.PathLike[str], name: str) -> Heightfield:
    """Compiles the terrain `name` of the project in or above the folder `project`. Nothing need be built first."""
    opened = library().kiln_project_open(os.fsencode(project))
    try:
        model = library().kiln_model_compile(opened, os.fsencode(name), 0)
    finally:
        library().kiln_project_release(opened)
    if library().kiln_model_heightfield(model):
        return Heightfield(model)
    findings = _findings_of(model)
    library().kiln_model_release(model)
    errors = "\n".join(str(finding) for finding in findings if finding.is_error)
    raise KilnError(errors or f"'{name}' is not a terrain", findings)
