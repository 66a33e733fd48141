"""Terrains straight from their formulas, in double precision and without a shortcut: the answers to compare with."""

import math

import numpy as np

G = 0.70710678
GRADIENTS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (G, G), (-G, G), (G, -G), (-G, -G)])


def smoothstep(t):
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def lattice_hash(i, j, seed):
    word = 0xFFFFFFFF
    h = ((i * 0x8DA6B343) ^ (j * 0xD8163841) ^ (seed * 0x9E3779B1 & word)) & word
    h = (h ^ h >> 16) * 0x7FEB352D & word
    h = (h ^ h >> 15) * 0x846CA68B & word
    return h ^ h >> 16


def perlin(x, z, seed):
    i, j = np.floor(x).astype(np.int64), np.floor(z).astype(np.int64)
    total = 0
    for di in (0, 1):
        for dj in (0, 1):
            gradient = GRADIENTS[lattice_hash(i + di, j + dj, seed) % 8]
            dx, dz = x - i - di, z - j - dj
            u, v = 1 - abs(dx), 1 - abs(dz)
            share = (6 * u**5 - 15 * u**4 + 10 * u**3) * (6 * v**5 - 15 * v**4 + 10 * v**3)
            total = total + share * (gradient[..., 0] * dx + gradient[..., 1] * dz)
    return 1.4142135 * total


def fbm(x, z, seed, scale, octaves, roughness=0.5, ridged=False):
    layers = [perlin(2**o * x / scale + 17.17 * o, 2**o * z / scale - 31.31 * o, 16 * seed + o) for o in range(octaves)]
    layers = [1 - 2 * abs(layer) if ridged else layer for layer in layers]
    return np.average(layers, axis=0, weights=[roughness**o for o in range(octaves)])


def rule_weight(rules, seed, x, z, height, slope, path):
    def band(value, low, high, fade):
        return smoothstep((value - low) / fade + 0.5) * smoothstep((high - value) / fade + 0.5)

    weight = np.ones_like(x)
    for name, value, low, high, fade in (("slope", slope, "above", "below", 4), ("height", height, "above", "below", 1),
                                         ("path", path, "beyond", "within", 1)):
        if name in rules:
            rule = rules[name]
            weight = weight * band(value, rule.get(low, -1e30), rule.get(high, 1e30), rule.get("fade", fade))
    if "noise" in rules:
        rule = rules["noise"]
        noise = fbm(x, z, seed + rule.get("seed", 0), rule["scale"], 3)
        weight = weight * band((noise + 1) / 2, 1 - rule.get("cover", 0.5), 1e30, rule.get("fade", 0.1))
    return weight


def curve(points, cell):
    p = np.array(points, float)
    p = np.vstack([2 * p[0] - p[1], p, 2 * p[-1] - p[-2]])
    basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    spans = []
    for k in range(len(p) - 3):
        t = np.linspace(0, 1, math.ceil(math.dist(p[k + 1], p[k + 2]) / cell), endpoint=False)
        spans.append(np.vander(t, 4, increasing=True) @ basis @ p[k:k + 4])
    return np.vstack(spans + [p[-2]])


def nearest(line, x, z):
    """The distance to a polyline, and the place on it in segments."""
    best, place = np.full(x.shape, np.inf), np.zeros(x.shape)
    for k, (start, run) in enumerate(zip(line, np.diff(line, axis=0))):
        t = np.clip(((x - start[0]) * run[0] + (z - start[1]) * run[1]) / (run @ run), 0, 1)
        distance = np.hypot(x - start[0] - t * run[0], z - start[1] - t * run[1])
        place = np.where(distance < best, k + t, place)
        best = np.minimum(best, distance)
    return best, place


def blend(shape, height, weight):
    kind, level, k = shape.get("blend", "add"), shape["height"], shape.get("smooth", 0)
    if kind in ("add", "subtract"):
        return height + weight * level * (1 if kind == "add" else -1)
    rounding = np.maximum(k - abs(height - level), 0)**2 / (4 * k) if k else 0
    target = {"max": np.maximum(height, level) + rounding, "min": np.minimum(height, level) - rounding, "set": level}
    return height + weight * (target[kind] - height)


class PlainTerrain:
    def __init__(self, text):
        self.cell, self.seed = text["cell"], text.get("seed", 0)
        axes = [np.linspace(-side / 2, side / 2, round(side / self.cell) + 1) for side in text["size"]]
        self.x, self.z = np.meshgrid(*axes)
        self.height = np.full(self.x.shape, float(text.get("base", 0)))
        self.path = np.full(self.x.shape, 1e9)
        for entry in text["shapes"]:
            (kind, shape), = entry.items()
            if kind == "path":
                self.lay_path(shape)
            else:
                self.height = blend(shape, self.height, self.weight(kind, shape))
        self.rise_z, self.rise_x = np.gradient(self.height, self.cell)
        self.slope = np.degrees(np.arctan(np.hypot(self.rise_x, self.rise_z)))
        self.layers = []
        for index, entry in enumerate(text["splat"]):
            layer, = entry.values()
            alpha = layer.get("strength", 1) * rule_weight(layer, 104729 * self.seed + 7 * index, self.x, self.z,
                                                           self.height, self.slope, self.path)
            self.layers = [under * (1 - alpha) for under in self.layers] + [alpha]

    def weight(self, kind, shape):
        if kind == "noise":
            return fbm(self.x, self.z, 7919 * self.seed + shape.get("seed", 0), shape["scale"], shape.get("octaves", 4),
                       shape.get("roughness", 0.5), shape.get("ridged", False))
        if kind == "ridge":
            return smoothstep(1 - nearest(curve(shape["points"], self.cell), self.x, self.z)[0] / shape["width"])
        radii = np.broadcast_to(shape["radius"], 2)
        turn = np.exp(1j * math.radians(shape.get("rotate", 0)))
        offset = (self.x - shape["at"][0] + 1j * (self.z - shape["at"][1])) * turn
        e = np.hypot(offset.real / radii[0], offset.imag / radii[1])
        return smoothstep(1 - e if kind == "hill" else 1 - (e - 1) * min(radii) / shape.get("edge", min(radii) / 3))

    def lay_path(self, shape):
        line, width = curve(shape["points"], self.cell), shape.get("width", 3)
        levels = self.sample(self.height, *line.T)
        m = round(shape.get("smooth", 12) / (2 * np.hypot(*np.diff(line, axis=0).T).mean()))
        for _ in range(2 if m > 1 else 0):
            levels = np.convolve(np.pad(levels, m, "edge"), np.full(2 * m + 1, 1 / (2 * m + 1)), "valid")
        distance, place = nearest(line, self.x, self.z)
        target = np.interp(place, np.arange(len(line)), levels) - shape.get("depth", 0.2)
        self.height += smoothstep(1 - (distance - width / 2) / shape.get("edge", width)) * (target - self.height)
        self.path = np.minimum(self.path, distance)

    def sample(self, grid, x, z):
        u = np.clip((x - self.x[0, 0]) / self.cell, 0, grid.shape[1] - 1 - 1e-9)
        v = np.clip((z - self.z[0, 0]) / self.cell, 0, grid.shape[0] - 1 - 1e-9)
        i, j, s, t = u.astype(int), v.astype(int), u % 1, v % 1
        return ((grid[j, i] * (1 - s) + grid[j, i + 1] * s) * (1 - t)
                + (grid[j + 1, i] * (1 - s) + grid[j + 1, i + 1] * s) * t)

    def normal(self, x, z):
        up = np.stack([-self.sample(self.rise_x, x, z), np.ones_like(x), -self.sample(self.rise_z, x, z)], -1)
        return up / np.linalg.norm(up, axis=-1, keepdims=True)


EVERY_RULE = {
    "size": [96, 48], "cell": 0.5, "chunk": 16, "seed": 5, "base": 1,
    "shapes": [
        {"noise": {"scale": 20, "height": 2, "octaves": 5, "roughness": 0.6}},
        {"noise": {"scale": 9, "height": 0.5, "ridged": True, "seed": -3, "blend": "subtract"}},
        {"hill": {"at": [-20, -5], "radius": [18, 9], "rotate": 30, "height": 8}},
        {"hill": {"at": [44, 20], "radius": 12, "height": 3, "blend": "subtract"}},
        {"plateau": {"at": [15, -8], "radius": [12, 4], "rotate": -70, "height": 3, "blend": "max", "smooth": 2}},
        {"plateau": {"at": [-22, -4], "radius": 5, "edge": 4, "height": 6, "blend": "min", "smooth": 1}},
        {"ridge": {"points": [[-60, 18], [-10, 12], [20, 22]], "width": 7, "height": 4}},
        {"ridge": {"points": [[30, -20], [40, 0]], "width": 4, "height": -1, "blend": "set"}},
        {"path": {"points": [[-50, 4], [-15, 8], [10, 0], [46, 9]]}},
        {"path": {"points": [[0, -30], [3, 5]], "width": 2, "edge": 4, "depth": 0.5, "smooth": 0}},
    ],
    "splat": [
        {"grass": {"color": "#40a040"}},
        {"dirt": {"color": "#806040", "path": {"within": 14, "fade": 6},
                  "noise": {"scale": 6, "cover": 0.6, "seed": 2}}},
        {"rock": {"color": "#808080", "slope": {"above": 20, "below": 45}, "strength": 0.8}},
        {"sand": {"color": "#e0d0a0", "height": {"below": 0.5}}},
    ],
}
