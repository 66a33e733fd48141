name: helmet_sallet
description: a rounded helmet with an eye slit and a tail
template: true
palette: people
parts:
  # The lining follows the head, and swells through the bowl wherever the head is too big for it
  - box: { at: [0, 1.772, 0], size: [0.6, 0.395, 0.62] }
    id: helmet
    color: steel
    material: metal
    shell: { thickness: 0.028 }
    fit: { to: head, gap: 0.006 }
    density: 0.3
  - ellipsoid: { at: [0, 1.635, -0.008], radii: [0.256, 0.282, 0.266] }
    id: helmet
    color: steel
    material: metal
    shell: { thickness: 0.055 }
    density: 1.5
  - ellipsoid: { at: [0, 1.615, -0.265], radii: [0.17, 0.035, 0.1], rotate: [-32, 0, 0] }
    id: helmet
    color: steel
    material: metal
    blend: 0.05
  - box: { at: [0, 1.325, 0], size: [0.9, 0.5, 0.9] }
    cut: helmet
  - tube: { points: [[0, 1.771, 0.227], [0, 1.85, 0.167], [0, 1.901, 0.086], [0, 1.919, -0.008], [0, 1.901, -0.102], [0, 1.85, -0.183], [0, 1.771, -0.243]], radius: 0.018, smooth: true }
    id: helmet
    color: steel
    material: metal
  - box: { at: [0, 1.652, 0.22], size: [0.31, 0.042, 0.24], round: 0.018 }
    cut: helmet
  - ellipsoid: { at: [0.254, 1.665, 0.01], radii: [0.014, 0.03, 0.03] }
    id: helmet
    color: gold
    material: gold
    density: 4
    mirror: x
rig:
  helmet: { parent: head, separate: true, meta: { detachable: true } }
