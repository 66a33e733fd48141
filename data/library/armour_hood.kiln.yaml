name: armour_hood
description: a brown hood with a pointed tail
template: true
palette: people
parts:
  - box: { at: [0, 1.7, 0], size: [0.6, 0.52, 0.62] }
    id: hood
    color: cloth_brown
    material: fabric
    shell: { thickness: 0.028 }
    fit: { to: head, gap: 0.006 }
    density: 0.3
  - ellipsoid: { at: [0, 1.635, -0.005], radii: [0.256, 0.28, 0.27] }
    id: hood
    color: cloth_brown
    material: fabric
    shell: { thickness: 0.055 }
    blend: 0.02
  - box: { at: [0, 1.18, 0], size: [0.9, 0.5, 0.9] }
    cut: hood
  - tube: { points: [[0, 1.8, -0.2], [0, 1.78, -0.31], [0, 1.64, -0.38]], radius: 0.07, radius_to: 0.016, smooth: true }
    id: hood
    color: cloth_brown
    material: fabric
    blend: 0.05
  # The opening for the face, and its rolled edge
  - ellipsoid: { at: [0, 1.56, 0.24], radii: [0.2, 0.235, 0.23] }
    cut: hood
    blend: 0.01
  - tube: { points: [[0.135, 1.45, 0.095], [0.185, 1.55, 0.135], [0.17, 1.68, 0.165], [0.1, 1.765, 0.19], [0, 1.79, 0.205]], radius: 0.027, smooth: true }
    id: hood
    color: cloth_brown
    material: fabric
    blend: 0.006
    mirror: x
  - torus: { at: [0, 1.435, -0.015], radius: 0.15, thickness: 0.052, rotate: [10, 0, 0] }
    id: hood
    color: cloth_brown
    material: fabric
    blend: 0.02
rig:
  hood: { parent: head }
