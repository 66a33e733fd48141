resolution: 0.05
budget: 200
normal_map: 256
parts:
  - { id: a, ellipsoid: { at: [0, 0.3, 0], radii: [0.25, 0.3, 0.2] }, color: red, pattern: { type: dots, color: white, size: 0.2 } }
  - { torus: { at: [0, 0.5, 0], radius: 0.25, thickness: 0.1 }, color: blue, blend: 0.05, color_blend: 0.05 }
relief: [{ on: [a], kind: scales, length: 0.2, width: 0.2 }]
