name: head_female
description: a woman with parted black hair, long at the back
template: true
palette: people
parts:
  # Neck, skull, jaw, ears and nose
  - capsule: { from: [0, 1.4, 0], to: [0, 1.5, 0], radius: 0.08 }
    id: head
    color: skin_mid
    material: skin
  - ellipsoid: { at: [0, 1.63, 0], radii: [0.19, 0.21, 0.19] }
    id: head
    color: skin_mid
    material: skin
    blend: 0.02
  - ellipsoid: { at: [0, 1.52, 0.06], radii: [0.1, 0.085, 0.1] }
    id: head
    color: skin_mid
    material: skin
    blend: 0.025
  - ellipsoid: { at: [0.19, 1.615, 0], radii: [0.02, 0.037, 0.027], rotate: [0, -25, 0] }
    id: head
    color: skin_mid
    material: skin
    blend: 0.008
    mirror: x
  - ellipsoid: { at: [0, 1.598, 0.189], radii: [0.02, 0.018, 0.02] }
    id: head
    color: skin_mid
    material: skin
    blend: 0.014
  # Eyes
  - ellipsoid: { at: [0.067, 1.645, 0.173], radii: [0.033, 0.029, 0.017], rotate: [0, 20, 6] }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - ellipsoid: { at: [0.066, 1.644, 0.186], radii: [0.02, 0.024, 0.009], rotate: [0, 18, 0] }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - sphere: { at: [0.069, 1.655, 0.188], radius: 0.006 }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[0.037, 1.657, 0.191], [0.066, 1.674, 0.181], [0.096, 1.666, 0.166], [0.114, 1.672, 0.151]], radius: 0.006, radius_to: 0.005, smooth: true }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[0.033, 1.703, 0.177], [0.068, 1.713, 0.164], [0.106, 1.705, 0.143]], radius: 0.007, radius_to: 0.005, smooth: true }
    id: head
    color: hair_black
    material: fabric
    keep: true
    mirror: x
  - tube: { points: [[-0.032, 1.539, 0.174], [0, 1.529, 0.173], [0.032, 1.539, 0.174]], radius: 0.007, smooth: true }
    id: head
    color: lip
    material: skin
    keep: true
  - ellipsoid: { at: [0, 1.523, 0.167], radii: [0.021, 0.011, 0.011] }
    id: head
    color: lip
    material: skin
    keep: true
  # Hair
  - ellipsoid: { at: [0, 1.662, -0.028], radii: [0.202, 0.193, 0.19] }
    id: hair
    color: hair_black
    material: fabric
  - lock: { points: [[0.025, 1.801, 0.101], [0.115, 1.758, 0.111], [0.184, 1.661, 0.074], [0.158, 1.496, 0.058]], width: 0.13, width_to: 0.012, thickness: 0.06, thickness_to: 0.014, facing: [0.92, 0.14, 0.37], smooth: true }
    id: hair
    color: hair_black
    material: fabric
    blend: 0.006
    mirror: x
  - ellipsoid: { at: [0, 1.56, -0.075], radii: [0.18, 0.15, 0.125] }
    id: hair
    color: hair_black
    material: fabric
    blend: 0.03
  - lock: { points: [[0, 1.56, -0.155], [0, 1.44, -0.175], [0, 1.28, -0.225]], width: 0.22, width_to: 0.03, thickness: 0.09, thickness_to: 0.014, facing: [0, 0, 1], smooth: true }
    id: hair
    color: hair_black
    material: fabric
  - lock: { points: [[0.11, 1.55, -0.105], [0.12, 1.45, -0.125], [0.115, 1.34, -0.185]], width: 0.16, width_to: 0.02, thickness: 0.08, thickness_to: 0.014, facing: [0.7, 0, -0.7], smooth: true }
    id: hair
    color: hair_black
    material: fabric
    mirror: x
rig:
  hair: { parent: head, fold: true }
