description: A broken stave of the keg.
budget: 60
origin: center
parts:
  - box: { at: [0, 0.18, 0], size: [0.1, 0.36, 0.04] }
    color: oak
    material: wood
