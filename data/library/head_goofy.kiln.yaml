name: head_goofy
description: big eyes, big ears, buck teeth and a blond tuft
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
  - ellipsoid: { at: [0.19, 1.615, 0], radii: [0.025, 0.056, 0.042], rotate: [0, -25, 0] }
    id: head
    color: skin_light
    material: skin
    blend: 0.008
    mirror: x
  - ellipsoid: { at: [0, 1.592, 0.198], radii: [0.036, 0.03, 0.034] }
    id: head
    color: skin_light
    material: skin
    blend: 0.014
  # Eyes
  - ellipsoid: { at: [0.067, 1.645, 0.173], radii: [0.04, 0.044, 0.017], rotate: [0, 20, 0] }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - ellipsoid: { at: [0.061, 1.644, 0.187], radii: [0.017, 0.019, 0.009], rotate: [0, 18, 0] }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - sphere: { at: [0.064, 1.653, 0.19], radius: 0.006 }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[0.033, 1.722, 0.17], [0.068, 1.726, 0.158], [0.106, 1.708, 0.142]], radius: 0.011, radius_to: 0.008, smooth: true }
    id: head
    color: hair_blond
    material: fabric
    keep: true
    mirror: x
  - tube: { points: [[-0.07, 1.545, 0.165], [0, 1.527, 0.172], [0.07, 1.559, 0.171]], radius: 0.008, smooth: true }
    id: head
    color: lip
    material: skin
    keep: true
  - box: { at: [0.013, 1.51, 0.166], size: [0.024, 0.03, 0.014], round: 0.005, rotate: [18, 0, 0] }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  # Hair
  - ellipsoid: { at: [0, 1.662, -0.028], radii: [0.202, 0.193, 0.19] }
    id: hair
    color: hair_blond
    material: fabric
  - lock: { points: [[0, 1.831, 0.039], [0, 1.808, 0.118], [-0.009, 1.75, 0.168]], width: 0.13, width_to: 0.012, thickness: 0.055, thickness_to: 0.014, facing: [0, 0.81, 0.59], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
    blend: 0.006
  - lock: { points: [[0.041, 1.826, 0.04], [0.068, 1.802, 0.101], [0.096, 1.743, 0.142]], width: 0.13, width_to: 0.012, thickness: 0.055, thickness_to: 0.014, facing: [0.34, 0.79, 0.51], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0.087, 1.812, 0.009], [0.145, 1.764, 0.058], [0.179, 1.676, 0.08]], width: 0.14, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0.73, 0.62, 0.3], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0, 1.687, -0.193], [0, 1.56, -0.196], [0, 1.497, -0.167]], width: 0.16, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0, -0.31, -0.95], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
    blend: 0.006
  - lock: { points: [[0.106, 1.686, -0.157], [0.107, 1.568, -0.164], [0.087, 1.511, -0.15]], width: 0.15, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0.52, -0.28, -0.81], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0.163, 1.709, -0.072], [0.177, 1.607, -0.086], [0.157, 1.541, -0.09]], width: 0.13, width_to: 0.012, thickness: 0.04, thickness_to: 0.014, facing: [0.89, -0.1, -0.44], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0, 1.83, -0.03], [0, 1.872, -0.01], [0, 1.888, 0.055]], width: 0.06, width_to: 0.012, thickness: 0.04, thickness_to: 0.014, facing: [1, 0, 0], smooth: true }
    id: hair
    color: hair_blond
    material: fabric
rig:
  hair: { parent: head, fold: true }
