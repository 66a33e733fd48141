name: helmet_great
description: a closed, flat-topped helm with a gold cross
template: true
palette: people
parts:
  - lathe: { at: [0, 1.43, 0], profile: [[0, 0], [0.255, 0], [0.268, 0.28], [0.235, 0.47], [0.12, 0.515], [0, 0.525]], smooth: false }
    id: helmet
    color: steel
    material: metal
    shell: { thickness: 0.02, open: -y }
  # The cross, then the eye slits and breathing holes
  - lathe: { at: [0, 1.6, 0], profile: [[0.25, 0], [0.276, 0], [0.279, 0.11], [0.25, 0.11]], smooth: false }
    id: helmet
    color: gold
    material: gold
  - tube: { points: [[0, 1.47, 0.255], [0, 1.71, 0.267], [0, 1.895, 0.233]], radius: 0.016 }
    id: helmet
    color: gold
    material: gold
    scale: [1.8, 1, 1]
  - box: { at: [0.115, 1.655, 0.22], size: [0.15, 0.036, 0.2], round: 0.014 }
    cut: helmet
    mirror: x
  - cylinder: { at: [0.075, 1.53, 0.24], radius: 0.013, height: 0.14, rotate: [90, 0, 0] }
    cut: helmet
    array: { count: 3, around: y, angle: 26 }
    mirror: x
rig:
  helmet: { parent: head, separate: true, meta: { detachable: true } }
