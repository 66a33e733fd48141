description: A low cushion of heather.
class: nature
budget: 80
origin: base
parts:
  - ellipsoid: { at: [0, 0.17, 0], radii: [0.3, 0.17, 0.26] }
    color: heather
    material: leaf
  - sphere: { at: [0.24, 0.14, 0.12], radius: 0.14 }
    blend: 0.05
    color: heather
    material: leaf
