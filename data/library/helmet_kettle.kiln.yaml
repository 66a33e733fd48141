name: helmet_kettle
description: an iron hat with a wide brim
template: true
palette: people
parts:
  # The lining follows the head, and swells through the bowl wherever the head is too big for it
  - box: { at: [0, 1.845, 0], size: [0.6, 0.25, 0.62] }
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
  - box: { at: [0, 1.47, 0], size: [0.9, 0.5, 0.9] }
    cut: helmet
  - lathe: { at: [0, 1.71, -0.008], profile: [[0.215, 0.05], [0.25, 0.05], [0.325, 0.004], [0.318, -0.018], [0.215, 0.02]], smooth: false }
    id: helmet
    color: steel
    material: metal
  - lathe: { at: [0, 1.752, -0.008], profile: [[0.209, 0], [0.254, 0], [0.254, 0.036], [0.209, 0.036]], smooth: false }
    id: helmet
    color: leather
    material: leather
  - tube: { points: [[0, 1.8, 0.21], [0, 1.864, 0.151], [0, 1.905, 0.076], [0, 1.919, -0.008], [0, 1.905, -0.092], [0, 1.864, -0.167], [0, 1.8, -0.226]], radius: 0.018, smooth: true }
    id: helmet
    color: steel
    material: metal
  - sphere: { at: [0, 1.771, 0.244], radius: 0.014 }
    id: helmet
    color: gold
    material: gold
    array: { count: 8, around: y, center: [0, 0, -0.008] }
rig:
  helmet: { parent: head, separate: true, meta: { detachable: true } }
