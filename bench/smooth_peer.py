"""The fastest open pipeline found for smooth parts: NumPy samples, scikit-image contours, meshoptimizer reduces."""

from __future__ import annotations

import ctypes
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from skimage.measure import marching_cubes

Array = Any
Point = tuple[float, float, float]


@dataclass
class Solid:
    """A capsule between two points, or an ellipsoid or rounded box about `start`."""

    shape: str
    start: Point
    size: Point  # the capsule's other end, or half extents
    radius: float = 0
    blend: float = 0
    cut: bool = False

    def text(self) -> str:
        start, size = list(self.start), list(self.size)
        fields = {
            "capsule": f"from: {start}, to: {size}, radius: {self.radius}",
            "ellipsoid": f"at: {start}, radii: {size}",
            "box": f"at: {start}, size: {[2 * half for half in size]}, round: {self.radius}",
        }[self.shape]
        role = "cut: true" if self.cut else "color: teal, keep: false"
        return f"  - {{ {self.shape}: {{ {fields} }}, blend: {self.blend}, {role} }}\n"

    def box(self, margin: float) -> tuple[Array, Array]:
        if self.shape == "capsule":
            reach = self.radius + margin
            return np.minimum(self.start, self.size) - reach, np.maximum(self.start, self.size) + reach
        return np.subtract(self.start, self.size) - margin, np.add(self.start, self.size) + margin

    def distance(self, *point: Array) -> Array:
        q = [v - origin for v, origin in zip(point, self.start)]
        if self.shape == "capsule":
            along = [b - a for a, b in zip(self.start, self.size)]
            t = np.clip(sum(v * (a / (sum(b * b for b in along) + 1e-12)) for v, a in zip(q, along)), 0, 1)
            return length([v - t * a for v, a in zip(q, along)]) - self.radius
        if self.shape == "ellipsoid":
            scaled = length([v / r for v, r in zip(q, self.size)])
            return scaled * (scaled - 1) / (length([v / r**2 for v, r in zip(q, self.size)]) + 1e-12)
        x, y, z = (abs(v) - half + self.radius for v, half in zip(q, self.size))
        inside = np.minimum(np.maximum(np.maximum(x, y), z), 0)
        return length([np.maximum(v, 0) for v in (x, y, z)]) + inside - self.radius

    def join(self, field: Array, distance: Array) -> Array:
        field = -field if self.cut else field
        joined = np.minimum(field, distance)
        if self.blend:
            joined -= np.maximum(self.blend - abs(field - distance), 0) ** 2 / (4 * self.blend)
        return -joined if self.cut else joined


def length(axes: list[Array]) -> Array:
    return np.sqrt(sum(v * v for v in axes))


def surface_error(solids: list[Solid], corners: Array) -> tuple[float, float]:
    """Mean (by area) and worst |field| over triangles of shape (n, 3, 3), at four seeded points on each."""
    points = (np.random.default_rng(0).dirichlet([1, 1, 1], (len(corners), 4)) @ corners).reshape(-1, 3).T
    field = np.ones(points.shape[1])
    for solid in solids:
        field = solid.join(field, solid.distance(*points))
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    return float(np.average(abs(field), weights=np.repeat(areas, 4))), float(abs(field).max())


def mesh(solids: list[Solid], cell: float, budget: int) -> tuple[float, Array]:
    """Seconds, and triangles. Each solid is sampled only inside its own box."""
    simplify = ctypes.CDLL("libmeshoptimizer.so").meshopt_simplify
    size, pointer = ctypes.c_size_t, ctypes.c_void_p
    simplify.restype = size
    simplify.argtypes = [pointer, pointer, size, pointer, size, size, size, ctypes.c_float, ctypes.c_uint, pointer]

    started = time.perf_counter()
    boxes = np.array([solid.box(4 * cell) for solid in solids if not solid.cut])
    low, high = boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)
    xs, ys, zs = (np.arange(a, b + cell, cell).astype("f4") for a, b in zip(low, high))
    grid = np.ones((len(xs), len(ys), len(zs)), "f4")
    for solid in solids:
        first, last = ((end - low) / cell for end in solid.box(2 * solid.blend + 4 * cell))
        i, j, k = (slice(max(int(a), 0), int(b) + 2) for a, b in zip(first, last))
        distance = solid.distance(xs[i, None, None], ys[None, j, None], zs[None, None, k])
        grid[i, j, k] = solid.join(grid[i, j, k], distance)
    vertices, faces, _, _ = marching_cubes(grid, 0, spacing=(cell,) * 3)
    vertices, faces = np.ascontiguousarray(vertices + low, "f4"), np.ascontiguousarray(faces, "u4")
    kept = np.empty(faces.size, "u4")
    count = simplify(kept.ctypes.data, faces.ctypes.data, faces.size, vertices.ctypes.data, len(vertices), 12,
                     3 * budget, 1.0, 0, None)
    return time.perf_counter() - started, vertices[kept[:count]].reshape(-1, 3, 3).astype("f8")
