name: head_toy
description: a ball of a head with button eyes, a smile and a cap of hair
template: true
palette: people
parts:
  - capsule: { from: [0, 1.4, 0], to: [0, 1.5, 0], radius: 0.08 }
    id: head
    color: skin_light
    material: skin
  - ellipsoid: { at: [0, 1.63, 0], radii: [0.19, 0.21, 0.19] }
    id: head
    color: skin_light
    material: skin
  # Eyes
  - ellipsoid: { at: [0.065, 1.645, 0.177], radii: [0.024, 0.03, 0.014], rotate: [0, 19, 0] }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - sphere: { at: [0.069, 1.657, 0.184], radius: 0.006 }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[-0.06, 1.578, 0.175], [0, 1.55, 0.177], [0.06, 1.578, 0.175]], radius: 0.009, smooth: true }
    id: head
    color: eye
    material: plastic
    keep: true
  # Hair
  - ellipsoid: { at: [0, 1.662, -0.028], radii: [0.202, 0.193, 0.19] }
    id: hair
    color: hair_brown
    material: fabric
  - ellipsoid: { at: [0, 1.765, 0.02], radii: [0.175, 0.085, 0.17] }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.02
rig:
  hair: { parent: head, fold: true }
