template: true
budget: 600
parts:
  - { capsule: { from: [0.5, 0.1, 0], to: [0.5, 1, 0], radius: 0.1 }, color: stone, mirror: x }
  - { capsule: { from: [-0.5, 1, 0], to: [0.5, 1, 0], radius: 0.1 }, color: stone }
