description: A puff of smoke.
budget: 300
origin: center
parts:
  - sphere: { at: [0, 0.25, 0], radius: 0.25 }
    color: soot
    material: fabric
    noise: { amount: 0.04, scale: 0.2 }
