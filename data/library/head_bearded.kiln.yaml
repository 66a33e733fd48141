name: head_bearded
description: a full red beard and moustache
template: true
palette: people
parts:
  # Neck, skull, jaw, ears and nose
  - capsule: { from: [0, 1.4, 0], to: [0, 1.5, 0], radius: 0.08 }
    id: head
    color: skin_light
    material: skin
  - ellipsoid: { at: [0, 1.63, 0], radii: [0.19, 0.21, 0.19] }
    id: head
    color: skin_light
    material: skin
    blend: 0.02
  - ellipsoid: { at: [0.19, 1.615, 0], radii: [0.022, 0.043, 0.032], rotate: [0, -25, 0] }
    id: head
    color: skin_light
    material: skin
    blend: 0.008
    mirror: x
  - ellipsoid: { at: [0, 1.602, 0.195], radii: [0.034, 0.029, 0.03] }
    id: head
    color: skin_light
    material: skin
    blend: 0.014
  # Eyes
  - ellipsoid: { at: [0.065, 1.645, 0.177], radii: [0.02, 0.027, 0.014], rotate: [0, 19, 0] }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - sphere: { at: [0.069, 1.656, 0.184], radius: 0.006 }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[0.033, 1.688, 0.182], [0.068, 1.702, 0.168], [0.106, 1.698, 0.146]], radius: 0.016, radius_to: 0.012, smooth: true }
    id: head
    color: hair_red
    material: fabric
    keep: true
    mirror: x
  # Beard and moustache
  - ellipsoid: { at: [0, 1.49, 0.075], radii: [0.142, 0.088, 0.125] }
    id: head
    color: hair_red
    material: fabric
  - tube: { points: [[0.168, 1.64, 0.05], [0.152, 1.55, 0.06], [0.1, 1.48, 0.09]], radius: 0.022, radius_to: 0.052, smooth: true }
    id: head
    color: hair_red
    material: fabric
    blend: 0.012
    mirror: x
  - lock: { points: [[0, 1.48, 0.15], [0, 1.43, 0.182], [0, 1.355, 0.2]], width: 0.15, width_to: 0.012, thickness: 0.08, thickness_to: 0.014, facing: [0, 0.3, 1], smooth: true }
    id: head
    color: hair_red
    material: fabric
  - lock: { points: [[0.08, 1.49, 0.12], [0.078, 1.44, 0.148], [0.06, 1.385, 0.172]], width: 0.12, width_to: 0.012, thickness: 0.07, thickness_to: 0.014, facing: [0.6, 0.2, 0.8], smooth: true }
    id: head
    color: hair_red
    material: fabric
    mirror: x
  - tube: { points: [[0.02, 1.558, 0.192], [0.062, 1.546, 0.186], [0.108, 1.548, 0.158]], radius: 0.024, radius_to: 0.01, smooth: true }
    id: head
    color: hair_red
    material: fabric
    mirror: x
  - ellipsoid: { at: [0, 1.52, 0.19], radii: [0.028, 0.011, 0.011] }
    id: head
    color: lip
    material: skin
    keep: true
  # Hair
  - ellipsoid: { at: [0, 1.662, -0.028], radii: [0.202, 0.193, 0.19] }
    id: hair
    color: hair_red
    material: fabric
  - lock: { points: [[0, 1.769, 0.14], [0, 1.837, 0.061], [0, 1.844, -0.071]], width: 0.13, width_to: 0.012, thickness: 0.06, thickness_to: 0.014, facing: [0, 0.95, 0.31], smooth: true }
    id: hair
    color: hair_red
    material: fabric
    blend: 0.006
  - lock: { points: [[0.076, 1.764, 0.122], [0.088, 1.813, 0.055], [0.096, 1.814, -0.075]], width: 0.12, width_to: 0.012, thickness: 0.055, thickness_to: 0.014, facing: [0.45, 0.85, 0.28], smooth: true }
    id: hair
    color: hair_red
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0.147, 1.728, 0.078], [0.164, 1.752, 0.006], [0.142, 1.738, -0.119]], width: 0.11, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0.83, 0.56, 0.03], smooth: true }
    id: hair
    color: hair_red
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0, 1.687, -0.193], [0, 1.56, -0.196], [0, 1.485, -0.158]], width: 0.16, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0, -0.31, -0.95], smooth: true }
    id: hair
    color: hair_red
    material: fabric
    blend: 0.006
  - lock: { points: [[0.106, 1.686, -0.157], [0.107, 1.568, -0.164], [0.083, 1.498, -0.143]], width: 0.15, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0.52, -0.28, -0.81], smooth: true }
    id: hair
    color: hair_red
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0.163, 1.709, -0.072], [0.177, 1.607, -0.086], [0.151, 1.528, -0.087]], width: 0.13, width_to: 0.012, thickness: 0.04, thickness_to: 0.014, facing: [0.89, -0.1, -0.44], smooth: true }
    id: hair
    color: hair_red
    material: fabric
    blend: 0.006
    mirror: x
rig:
  hair: { parent: head, fold: true }
