name: body_toy
description: a plain, rounded body like a toy figure's
template: true
palette: people
class: character
skeleton: humanoid
skin: soft
budget: 14000
parts:
  - ellipsoid: { at: [0, 0.9, 0], radii: [0.2, 0.15, 0.17] }
    id: hips
    color: cloth_blue
    material: fabric
  - ellipsoid: { at: [0, 1.06, 0], radii: [0.19, 0.17, 0.165] }
    id: spine
    color: cloth_red
    material: fabric
    blend: 0.03
  - ellipsoid: { at: [0, 1.24, 0], radii: [0.205, 0.155, 0.175] }
    id: chest
    color: cloth_red
    material: fabric
    blend: 0.05
  - capsule: { from: [0.105, 0.8, 0], to: [0.12, 0.48, 0], radius: 0.098, radius_to: 0.09 }
    id: upperleg_l
    mirror: x
    mirror_id: upperleg_r
    color: cloth_blue
    material: fabric
    blend: 0.03
  - capsule: { from: [0.12, 0.48, 0], to: [0.12, 0.16, 0], radius: 0.09 }
    id: lowerleg_l
    mirror: x
    mirror_id: lowerleg_r
    color: cloth_blue
    material: fabric
    pattern: { type: band, color: leather, at: 0.15, size: 0.3, axis: y }
  - box: { at: [0.122, 0.075, 0.05], size: [0.2, 0.15, 0.31], round: 0.065 }
    id: foot_l
    mirror: x
    mirror_id: foot_r
    color: leather
    material: leather
  - capsule: { from: [0.215, 1.33, 0], to: [0.3, 1.1, 0], radius: 0.082, radius_to: 0.068 }
    id: upperarm_l
    mirror: x
    mirror_id: upperarm_r
    color: cloth_red
    material: fabric
    blend: 0.02
  - capsule: { from: [0.3, 1.1, 0], to: [0.337, 0.92, 0.008], radius: 0.068 }
    id: lowerarm_l
    mirror: x
    mirror_id: lowerarm_r
    color: cloth_red
    material: fabric
  - sphere: { at: [0.355, 0.81, 0.015], radius: 0.078 }
    id: hand_l
    mirror: x
    mirror_id: hand_r
    color: white
    material: plastic
  - capsule: { from: [0.335, 0.84, 0.06], to: [0.32, 0.815, 0.1], radius: 0.03 }
    id: hand_l
    mirror: x
    mirror_id: hand_r
    color: white
    material: plastic
    blend: 0.015
  - cylinder: { at: [0, 0.965, 0], radius: 0.205, height: 0.065, round: 0.025 }
    id: hips
    color: leather
    material: leather
    scale: [1, 1, 0.88]
  - box: { at: [0, 0.965, 0.18], size: [0.09, 0.08, 0.035], round: 0.016 }
    id: hips
    color: gold
    material: gold
    keep: true
  - cylinder: { at: [0, 1.37, 0], radius: 0.13, height: 0.07, round: 0.025 }
    id: chest
    color: white
    material: plastic
rig:
  hips: { pivot: [0, 0.86, 0] }
  spine: { pivot: [0, 0.98, 0] }
  chest: { pivot: [0, 1.16, 0] }
  head: { pivot: [0, 1.42, 0] }
  upperarm_l: { pivot: [0.21, 1.35, 0] }
  lowerarm_l: { pivot: [0.3, 1.1, 0] }
  hand_l: { pivot: [0.345, 0.87, 0.01], sockets: { grip: [0.36, 0.8, 0.07] } }
  upperleg_l: { pivot: [0.11, 0.84, 0] }
  lowerleg_l: { pivot: [0.12, 0.48, 0] }
  foot_l: { pivot: [0.12, 0.12, 0] }
