name: head_old
description: an old bald head with a grey moustache and bushy brows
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
  - ellipsoid: { at: [0, 1.535, 0.035], radii: [0.15, 0.108, 0.138] }
    id: head
    color: skin_mid
    material: skin
    blend: 0.025
  - ellipsoid: { at: [0.19, 1.615, 0], radii: [0.024, 0.049, 0.037], rotate: [0, -25, 0] }
    id: head
    color: skin_mid
    material: skin
    blend: 0.008
    mirror: x
  - capsule: { from: [0, 1.635, 0.178], to: [0, 1.592, 0.198], radius: 0.018, radius_to: 0.031 }
    id: head
    color: skin_mid
    material: skin
    blend: 0.014
  # Eyes
  - ellipsoid: { at: [0.065, 1.645, 0.177], radii: [0.018, 0.021, 0.014], rotate: [0, 19, 0] }
    id: head
    color: eye
    material: plastic
    keep: true
    mirror: x
  - sphere: { at: [0.069, 1.653, 0.184], radius: 0.006 }
    id: head
    color: white
    material: plastic
    keep: true
    mirror: x
  - tube: { points: [[0.033, 1.692, 0.181], [0.068, 1.699, 0.169], [0.106, 1.678, 0.153]], radius: 0.016, radius_to: 0.019, smooth: true }
    id: head
    color: hair_grey
    material: fabric
    keep: true
    mirror: x
  # Moustache and a pointed beard
  - tube: { points: [[0.018, 1.556, 0.186], [0.062, 1.54, 0.172], [0.092, 1.495, 0.14]], radius: 0.025, radius_to: 0.01, smooth: true }
    id: head
    color: hair_grey
    material: fabric
    mirror: x
  - lock: { points: [[0, 1.47, 0.135], [0, 1.43, 0.175], [0, 1.36, 0.2]], width: 0.12, width_to: 0.012, thickness: 0.07, thickness_to: 0.014, facing: [0, 0.4, 1], smooth: true }
    id: head
    color: hair_grey
    material: fabric
  - tube: { points: [[-0.022, 1.52, 0.168], [0, 1.518, 0.169], [0.022, 1.52, 0.168]], radius: 0.008, smooth: true }
    id: head
    color: lip
    material: skin
    keep: true
  # Hair
  - ellipsoid: { at: [0, 1.625, -0.04], radii: [0.202, 0.12, 0.178] }
    id: hair
    color: hair_grey
    material: fabric
  - ellipsoid: { at: [0.17, 1.672, -0.02], radii: [0.035, 0.045, 0.075], rotate: [0, 12, 0] }
    id: hair
    color: hair_grey
    material: fabric
    blend: 0.02
    mirror: x
  - lock: { points: [[0, 1.637, -0.194], [0, 1.554, -0.19], [0, 1.481, -0.15]], width: 0.14, width_to: 0.012, thickness: 0.045, thickness_to: 0.014, facing: [0, -0.34, -0.94], smooth: true }
    id: hair
    color: hair_grey
    material: fabric
    blend: 0.006
  - lock: { points: [[0.103, 1.637, -0.164], [0.101, 1.554, -0.161], [0.08, 1.481, -0.127]], width: 0.14, width_to: 0.012, thickness: 0.045, thickness_to: 0.014, facing: [0.5, -0.34, -0.8], smooth: true }
    id: hair
    color: hair_grey
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0.171, 1.637, -0.091], [0.168, 1.554, -0.089], [0.133, 1.481, -0.07]], width: 0.14, width_to: 0.012, thickness: 0.045, thickness_to: 0.014, facing: [0.83, -0.34, -0.44], smooth: true }
    id: hair
    color: hair_grey
    material: fabric
    blend: 0.006
    mirror: x
rig:
  hair: { parent: head, fold: true }
