description: A weathered stone.
class: nature
budget: 120
origin: base
parts:
  - ellipsoid: { at: [0, 0.35, 0], radii: [0.6, 0.35, 0.45] }
    color: crag
    material: stone
    noise: { amount: 0.07, scale: 0.4 }
