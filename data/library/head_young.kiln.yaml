name: head_young
description: a young face with a swept brown fringe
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
  - ellipsoid: { at: [0, 1.535, 0.035], radii: [0.15, 0.108, 0.138] }
    id: head
    color: skin_light
    material: skin
    blend: 0.025
  - ellipsoid: { at: [0.19, 1.615, 0], radii: [0.022, 0.043, 0.032], rotate: [0, -25, 0] }
    id: head
    color: skin_light
    material: skin
    blend: 0.008
    mirror: x
  - ellipsoid: { at: [0, 1.598, 0.192], radii: [0.026, 0.022, 0.024] }
    id: head
    color: skin_light
    material: skin
    blend: 0.014
  # Eyes
  - ellipsoid: { at: [0.065, 1.645, 0.177], radii: [0.021, 0.031, 0.014], rotate: [0, 19, 0] }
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
  - tube: { points: [[0.033, 1.697, 0.179], [0.068, 1.707, 0.166], [0.106, 1.698, 0.146]], radius: 0.01, radius_to: 0.007, smooth: true }
    id: head
    color: hair_brown
    material: fabric
    keep: true
    mirror: x
  - tube: { points: [[-0.045, 1.541, 0.173], [0, 1.525, 0.172], [0.045, 1.541, 0.173]], radius: 0.008, smooth: true }
    id: head
    color: lip
    material: skin
    keep: true
  # Hair
  - ellipsoid: { at: [0, 1.662, -0.028], radii: [0.202, 0.193, 0.19] }
    id: hair
    color: hair_brown
    material: fabric
  - lock: { points: [[0.038, 1.818, 0.066], [0.01, 1.788, 0.139], [-0.061, 1.726, 0.167]], width: 0.16, width_to: 0.012, thickness: 0.06, thickness_to: 0.014, facing: [0.05, 0.72, 0.69], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
  - lock: { points: [[0, 1.828, 0.045], [-0.082, 1.792, 0.104], [-0.151, 1.705, 0.109]], width: 0.16, width_to: 0.012, thickness: 0.06, thickness_to: 0.014, facing: [-0.41, 0.74, 0.53], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
  - lock: { points: [[0.049, 1.818, 0.058], [0.095, 1.781, 0.106], [0.145, 1.712, 0.113]], width: 0.14, width_to: 0.012, thickness: 0.06, thickness_to: 0.014, facing: [0.48, 0.69, 0.53], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
  - lock: { points: [[0.12, 1.789, 0.017], [0.176, 1.711, 0.044], [0.185, 1.608, 0.053]], width: 0.12, width_to: 0.012, thickness: 0.045, thickness_to: 0.014, facing: [0.9, 0.37, 0.22], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0, 1.687, -0.193], [0, 1.56, -0.196], [0, 1.473, -0.148]], width: 0.16, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0, -0.31, -0.95], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
  - lock: { points: [[0.106, 1.686, -0.157], [0.107, 1.568, -0.164], [0.078, 1.486, -0.135]], width: 0.15, width_to: 0.012, thickness: 0.05, thickness_to: 0.014, facing: [0.52, -0.28, -0.81], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
    mirror: x
  - lock: { points: [[0.163, 1.709, -0.072], [0.177, 1.607, -0.086], [0.145, 1.514, -0.084]], width: 0.13, width_to: 0.012, thickness: 0.04, thickness_to: 0.014, facing: [0.89, -0.1, -0.44], smooth: true }
    id: hair
    color: hair_brown
    material: fabric
    blend: 0.006
    mirror: x
rig:
  hair: { parent: head, fold: true }
