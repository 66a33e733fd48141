name: body_big
description: a big body with a round belly, in a blue tunic
template: true
palette: people
class: character
skeleton: humanoid
skin: soft
budget: 14000
parts:
  # Tunic
  - ellipsoid: { at: [0, 0.92, 0.065], radii: [0.195, 0.12, 0.215] }
    id: hips
    color: cloth_blue
    material: fabric
  - ellipsoid: { at: [0, 1.1, 0.095], radii: [0.215, 0.21, 0.235] }
    id: spine
    color: cloth_blue
    material: fabric
    blend: 0.04
    pattern: [{ type: band, color: leather, at: 0, size: 1, axis: x }, { type: band, color: leather_dark, at: 0, size: 0.29, axis: x }, { type: band, color: cloth_blue, at: 0, size: 0.24, axis: x }, { type: band, color: leather, at: -0.2, size: 0.42, axis: z }]
  - ellipsoid: { at: [0, 1.28, 0.02], radii: [0.255, 0.13, 0.2] }
    id: chest
    color: cloth_blue
    material: fabric
    blend: 0.06
    pattern: [{ type: band, color: leather, at: 0, size: 1, axis: x }, { type: band, color: leather_dark, at: 0, size: 0.29, axis: x }, { type: band, color: cloth_blue, at: 0, size: 0.24, axis: x }, { type: band, color: leather, at: -0.2, size: 0.42, axis: z }]
  - capsule: { from: [-0.15, 1.32, -0.005], to: [0.15, 1.32, -0.005], radius: 0.092 }
    id: chest
    color: cloth_blue
    material: fabric
    blend: 0.05
    pattern: [{ type: band, color: leather, at: 0, size: 1, axis: x }, { type: band, color: leather_dark, at: 0, size: 0.29, axis: x }, { type: band, color: cloth_blue, at: 0, size: 0.24, axis: x }, { type: band, color: leather, at: -0.2, size: 0.42, axis: z }]
  # Each thigh carries half of the skirt, so that it swings with the legs
  - cone: { at: [0.05, 0.805, 0.039], radius: 0.21, radius_top: 0.195, height: 0.19 }
    id: upperleg_l
    mirror: x
    mirror_id: upperleg_r
    color: cloth_blue
    material: fabric
    blend: 0.025
    pattern: { type: band, color: cloth_linen, at: 0.72, size: 0.07, axis: y }
  # Trousers and boots
  - capsule: { from: [0.112, 0.8, 0], to: [0.12, 0.48, 0], radius: 0.099, radius_to: 0.085 }
    id: upperleg_l
    mirror: x
    mirror_id: upperleg_r
    color: cloth_brown
    material: fabric
  - capsule: { from: [0.12, 0.48, 0], to: [0.12, 0.3, 0], radius: 0.085, radius_to: 0.075 }
    id: lowerleg_l
    mirror: x
    mirror_id: lowerleg_r
    color: cloth_brown
    material: fabric
    blend: 0.02
  - capsule: { from: [0.12, 0.3, 0], to: [0.12, 0.14, 0], radius: 0.087, radius_to: 0.075 }
    id: lowerleg_l
    mirror: x
    mirror_id: lowerleg_r
    color: leather_dark
    material: leather
  - cone: { at: [0.12, 0.335, 0], radius: 0.1, radius_top: 0.109, height: 0.075 }
    id: lowerleg_l
    mirror: x
    mirror_id: lowerleg_r
    color: leather
    material: leather
  - ellipsoid: { at: [0.122, 0.075, 0.095], radii: [0.089, 0.068, 0.11] }
    id: foot_l
    mirror: x
    mirror_id: foot_r
    color: leather_dark
    material: leather
    blend: 0.04
  - cylinder: { at: [0.12, 0.07, -0.002], radius: 0.081, height: 0.12, round: 0.03 }
    id: foot_l
    mirror: x
    mirror_id: foot_r
    color: leather_dark
    material: leather
    blend: 0.03
  - cylinder: { at: [0.122, 0.016, 0.063], radius: 0.097, height: 0.032, round: 0.012 }
    id: foot_l
    mirror: x
    mirror_id: foot_r
    color: leather
    material: leather
    scale: [1, 1, 1.598]
  # Puffed sleeves over a linen shirt, and gloves
  - capsule: { from: [0.228, 1.325, 0], to: [0.272, 1.2, 0], radius: 0.092, radius_to: 0.078 }
    id: upperarm_l
    mirror: x
    mirror_id: upperarm_r
    color: cloth_blue
    material: fabric
    blend: 0.015
  - torus: { at: [0.281, 1.175, 0], radius: 0.066, thickness: 0.018, rotate: [0, 0, 19] }
    id: upperarm_l
    mirror: x
    mirror_id: upperarm_r
    color: cloth_linen
    material: fabric
  - capsule: { from: [0.27, 1.19, 0], to: [0.3, 1.1, 0], radius: 0.064 }
    id: upperarm_l
    mirror: x
    mirror_id: upperarm_r
    color: cloth_linen
    material: fabric
  - capsule: { from: [0.3, 1.1, 0], to: [0.338, 0.91, 0.008], radius: 0.064, radius_to: 0.058 }
    id: lowerarm_l
    mirror: x
    mirror_id: lowerarm_r
    color: cloth_linen
    material: fabric
    blend: 0.01
  - cone: { at: [0.338, 0.915, 0.008], radius: 0.056, radius_top: 0.078, height: 0.09, rotate: [0, 0, 11] }
    id: lowerarm_l
    mirror: x
    mirror_id: lowerarm_r
    color: leather_dark
    material: leather
  - ellipsoid: { at: [0.355, 0.815, 0.015], radii: [0.05, 0.068, 0.06], rotate: [0, 0, 8] }
    id: hand_l
    mirror: x
    mirror_id: hand_r
    color: leather_dark
    material: leather
    blend: 0.02
  - capsule: { from: [0.348, 0.765, -0.015], to: [0.348, 0.765, 0.045], radius: 0.034 }
    id: hand_l
    mirror: x
    mirror_id: hand_r
    color: leather_dark
    material: leather
    blend: 0.015
  - capsule: { from: [0.34, 0.845, 0.05], to: [0.322, 0.8, 0.088], radius: 0.026, radius_to: 0.022 }
    id: hand_l
    mirror: x
    mirror_id: hand_r
    color: leather_dark
    material: leather
    blend: 0.01
  # Collar, belt, buckle and pouch
  - lathe: { at: [0, 1.305, -0.015], profile: [[0, 0], [0.165, 0], [0.19, 0.08], [0.19, 0.135], [0.145, 0.135], [0.115, 0.085], [0, 0.085]], rotate: [7, 0, 0] }
    id: chest
    color: cloth_linen
    material: fabric
    blend: 0.008
  - cylinder: { at: [0, 0.97, 0.065], radius: 0.214, height: 0.07, round: 0.014 }
    id: hips
    color: leather
    material: leather
    scale: [1, 1, 1.1]
  - box: { at: [0, 0.97, 0.3], size: [0.095, 0.085, 0.03], round: 0.012 }
    id: hips
    color: gold
    material: gold
    keep: true
  - box: { at: [0, 0.97, 0.306], size: [0.048, 0.04, 0.026], round: 0.008 }
    id: hips
    color: leather
    material: leather
    keep: true
  - box: { at: [-0.153, 0.895, 0.238], size: [0.1, 0.11, 0.06], round: 0.024, rotate: [0, -40, 0] }
    id: hips
    color: leather
    material: leather
    pattern: { type: band, color: leather_dark, at: 0.94, size: 0.06, axis: y }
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
