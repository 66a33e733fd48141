name: helmet_crown
description: a gold crown around a red cap
template: true
palette: people
parts:
  - ellipsoid: { at: [0, 1.76, -0.01], radii: [0.2, 0.125, 0.2] }
    id: helmet
    color: cloth_red
    material: fabric
  - lathe: { at: [0, 1.715, -0.01], profile: [[0.19, 0], [0.222, 0], [0.228, 0.06], [0.19, 0.06]], smooth: false }
    id: helmet
    color: gold
    material: gold
  - torus: { at: [0, 1.718, -0.01], radius: 0.215, thickness: 0.018 }
    id: helmet
    color: gold
    material: gold
  # Points, pearls and jewels
  - cone: { at: [0, 1.81, 0.208], radius: 0.06, radius_top: 0.008, height: 0.085, rotate: [9, 0, 0] }
    id: helmet
    color: gold
    material: gold
    scale: [1, 1, 0.33]
    array: { count: 8, around: y, center: [0, 0, -0.01] }
  - sphere: { at: [0, 1.86, 0.216], radius: 0.018 }
    id: helmet
    color: white
    material: plastic
    array: { count: 8, around: y, center: [0, 0, -0.01] }
  - ellipsoid: { at: [0, 1.755, 0.216], radii: [0.018, 0.018, 0.012] }
    id: helmet
    color: cloth_red
    material: fabric
    array: { count: 8, around: y, center: [0, 0, -0.01] }
  - sphere: { at: [0, 1.9, -0.01], radius: 0.032 }
    id: helmet
    color: gold
    material: gold
rig:
  helmet: { parent: head, separate: true, meta: { detachable: true } }
