name: head_stern
description: a square jaw, a frown and cropped black hair
template: true
palette: people
parts:
  # Neck, skull, jaw, ears and nose
  - capsule: { from: [0, 1.4, 0], to: [0, 1.5, 0], radius: 0.08 }
    id: head
    color: skin_dark
    material: skin
  - ellipsoid: { at: [0, 1.63, 0], radii: [0.19, 0.21, 0.19] }
    id: head
    color: skin_dark
    material: skin
    blend: 0.02
  - ellipsoid: { at: [0, 1.535, 0.035], radii: [0.158, 0.105, 0.135] }
    id: head
    color: skin_dark
    material: skin
    blend: 0.025
  - ellipsoid: { at: [0.19, 1.615, 0], radii: [0.022, 0.043, 0.032], rotate: [0, -25, 0] }
    id: head
    color: skin_dark
    material: skin
    blend: 0.008
    mirror: x
  - capsule: { from: [0, 1.635, 0.178], to: [0, 1.596, 0.192], radius: 0.016, radius_to: 0.027 }
    id: head
    color: skin_dark
    material: skin
    blend: 0.014
  - capsule: { from: [-0.03, 1.472, 0.13], to: [0.03, 1.472, 0.13], radius: 0.04 }
    id: head
    color: skin_dark
    material: skin
    blend: 0.03
  # Eyes
  - ellipsoid: { at: [0.067, 1.645, 0.173], radii: [0.033, 0.02, 0.017], rotate: [0, 20, 8] }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - ellipsoid: { at: [0.066, 1.644, 0.186], radii: [0.015, 0.016, 0.009], rotate: [0, 18, 0] }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - sphere: { at: [0.069, 1.651, 0.188], radius: 0.006 }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[0.033, 1.668, 0.186], [0.068, 1.684, 0.174], [0.106, 1.693, 0.148]], radius: 0.015, radius_to: 0.011, smooth: true }
    id: head
    color: hair_black
    material: fabric
    keep: true
    mirror: x
  - tube: { points: [[-0.045, 1.522, 0.166], [0, 1.532, 0.177], [0.045, 1.522, 0.166]], radius: 0.007, smooth: true }
    id: head
    color: hair_black
    material: fabric
    keep: true
  # Hair
  - ellipsoid: { at: [0, 1.662, -0.028], radii: [0.202, 0.193, 0.19] }
    id: hair
    color: hair_black
    material: fabric
  - tube: { points: [[0, 1.749, 0.147], [0.072, 1.754, 0.124], [0.128, 1.743, 0.08], [0.164, 1.699, 0.047]], radius: 0.028, radius_to: 0.026, smooth: true }
    id: hair
    color: hair_black
    material: fabric
    blend: 0.008
    mirror: x
  - ellipsoid: { at: [0, 1.775, 0.01], radii: [0.16, 0.082, 0.16] }
    id: hair
    color: hair_black
    material: fabric
    blend: 0.02
  - lock: { points: [[0.165, 1.721, 0.035], [0.185, 1.652, 0.046], [0.177, 1.572, 0.051]], width: 0.085, width_to: 0.012, thickness: 0.036, thickness_to: 0.014, facing: [0.96, 0.1, 0.24], smooth: true }
    id: hair
    color: hair_black
    material: fabric
    blend: 0.006
    mirror: x
rig:
  hair: { parent: head, fold: true }
