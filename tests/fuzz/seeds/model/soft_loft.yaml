resolution: 0.1
budget: 200
parts:
  - { loft: { sections: [{ at: [0, 1, 1], size: [0.8, 0.7] }, { at: [0, 1, -1], size: [0.5, 0.5] }] }, color: red, hard: false }
  - { sphere: { at: [0, 1.3, 0], radius: 0.3 }, color: blue, blend: 0.1 }
damage: { hits: 1, size: 0.3 }
