name: helmet_barbute
description: a deep helmet with a T-shaped opening
template: true
palette: people
parts:
  # The lining follows the head, and swells through the bowl wherever the head is too big for it
  - box: { at: [0, 1.72, 0], size: [0.6, 0.5, 0.62] }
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
  - lathe: { at: [0, 1.47, -0.008], profile: [[0.2, 0], [0.255, 0], [0.255, 0.17], [0.2, 0.17]], smooth: false }
    id: helmet
    color: steel
    material: metal
    blend: 0.01
  - box: { at: [0, 1.22, 0], size: [0.9, 0.5, 0.9] }
    cut: helmet
  - tube: { points: [[0, 1.735, 0.243], [0, 1.831, 0.186], [0, 1.896, 0.097], [0, 1.919, -0.008], [0, 1.896, -0.113], [0, 1.831, -0.202], [0, 1.735, -0.259]], radius: 0.018, smooth: true }
    id: helmet
    color: gold
    material: gold
  - box: { at: [0, 1.655, 0.22], size: [0.27, 0.085, 0.26], round: 0.038 }
    cut: helmet
  - box: { at: [0, 1.53, 0.22], size: [0.115, 0.26, 0.26], round: 0.02 }
    cut: helmet
    blend: 0.02
  - sphere: { at: [0.18, 1.5, 0.172], radius: 0.014 }
    id: helmet
    color: gold
    material: gold
    array: { count: 7, around: y, center: [0, 0, -0.008], angle: 270 }
rig:
  helmet: { parent: head, separate: true, meta: { detachable: true } }
