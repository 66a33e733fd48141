name: helmet_nasal
description: a pointed helmet with a nose bar
template: true
palette: people
parts:
  # The lining follows the head, and swells through the bowl wherever the head is too big for it
  - box: { at: [0, 1.83, 0], size: [0.6, 0.28, 0.62] }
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
  - cone: { at: [0, 1.915, -0.008], radius: 0.1, radius_top: 0.008, height: 0.075 }
    id: helmet
    color: steel
    material: metal
    blend: 0.03
  - box: { at: [0, 1.44, 0], size: [0.9, 0.5, 0.9] }
    cut: helmet
  # Brow band, nose bar and rivets
  - lathe: { at: [0, 1.685, -0.008], profile: [[0.222, 0], [0.272, 0], [0.272, 0.05], [0.222, 0.05]], smooth: false }
    id: helmet
    color: iron
    material: metal
  - box: { at: [0, 1.665, 0.256], size: [0.04, 0.15, 0.026], round: 0.011 }
    id: helmet
    color: iron
    material: metal
  - sphere: { at: [0, 1.71, 0.262], radius: 0.014 }
    id: helmet
    color: gold
    material: gold
    array: { count: 10, around: y, center: [0, 0, -0.008] }
rig:
  helmet: { parent: head, separate: true, meta: { detachable: true } }
