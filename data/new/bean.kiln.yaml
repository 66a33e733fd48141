class: character
parts:
  - capsule: { from: [0, 0.46, 0], to: [0, 0.78, 0], radius: 0.28, radius_to: 0.25 }
    color: teal
    material: plastic
  - capsule: { from: [0.12, 0.28, 0], to: [0.13, 0.085, 0.01], radius: 0.085 }
    id: leg_l
    mirror: x
    mirror_id: leg_r
    blend: 0.05
    color: teal
    material: plastic
  - capsule: { from: [0.26, 0.62, 0], to: [0.42, 0.44, 0.04], radius: 0.06, radius_to: 0.07 }
    id: arm_l
    mirror: x
    mirror_id: arm_r
    blend: 0.04
    color: teal
    material: plastic
  - ellipsoid: { at: [0.085, 0.82, 0.215], radii: [0.065, 0.08, 0.05] }
    mirror: x
    color: white
    material: plastic
  - sphere: { at: [0.085, 0.815, 0.245], radius: 0.033 }
    mirror: x
    color: black
    material: plastic
rig:
  leg_l: { pivot: [0.12, 0.28, 0] }
  arm_l: { pivot: [0.26, 0.62, 0] }
skin: soft
animations:
  walk: { fps: 12, cycle: { type: waddle } }
  idle: { fps: 6, cycle: { type: breathe } }
