description: a pony that plays a horse's clips through a joint map
class: creature
palette: people
skin: soft
parts:
  - { id: body, color: wood, capsule: { from: [0, 0.82, -0.28], to: [0, 0.82, 0.26], radius: 0.23 } }
  - { id: neck, color: wood, blend: 0.08, capsule: { from: [0, 0.9, 0.34], to: [0, 1.22, 0.52], radius: 0.15, radius_to: 0.11 } }
  - { id: neck, color: hair_black, capsule: { from: [0, 1.05, 0.25], to: [0, 1.37, 0.47], radius: 0.05 } }
  - { id: head, color: wood, blend: 0.04, capsule: { from: [0, 1.28, 0.57], to: [0, 1.16, 0.8], radius: 0.125, radius_to: 0.09 } }
  - { id: head, color: wood, mirror: x, cone: { at: [0.07, 1.44, 0.54], radius: 0.04, height: 0.14 } }
  - { id: head, color: eye, mirror: x, keep: true, sphere: { at: [0.1, 1.3, 0.63], radius: 0.022 } }
  - { id: tail, color: hair_black, capsule: { from: [0, 0.95, -0.48], to: [0, 0.84, -0.65], radius: 0.04, radius_to: 0.07 } }
  - { id: tail_end, color: hair_black, capsule: { from: [0, 0.84, -0.65], to: [0, 0.5, -0.68], radius: 0.07, radius_to: 0.03 } }
  - &leg { id: arm_l, mirror: x, mirror_id: arm_r, color: wood, blend: 0.05, capsule: { from: [0.13, 0.72, 0.3], to: [0.13, 0.38, 0.3], radius: 0.09, radius_to: 0.055 } }
  - { <<: *leg, id: thigh_l, mirror_id: thigh_r, capsule: { from: [0.13, 0.74, -0.28], to: [0.13, 0.4, -0.38], radius: 0.11, radius_to: 0.058 } }
  - &shin { id: cannon_l, mirror: x, mirror_id: cannon_r, color: wood, pattern: { type: band, color: leather_dark, at: 0, size: 0.18 }, capsule: { from: [0.13, 0.38, 0.3], to: [0.13, 0.062, 0.3], radius: 0.05, radius_to: 0.062 } }
  - { <<: *shin, id: shin_l, mirror_id: shin_r, capsule: { from: [0.13, 0.4, -0.38], to: [0.13, 0.062, -0.38], radius: 0.05, radius_to: 0.062 } }
rig:
  body: { pivot: [0, 0.82, 0] }
  neck: { pivot: [0, 0.9, 0.34], parent: body }
  head: { pivot: [0, 1.26, 0.55], parent: neck }
  tail: { pivot: [0, 0.95, -0.48], parent: body }
  tail_end: { pivot: [0, 0.84, -0.65], parent: tail }
  arm_l: { pivot: [0.13, 0.72, 0.3], parent: body }
  cannon_l: { pivot: [0.13, 0.38, 0.3], parent: arm_l }
  thigh_l: { pivot: [0.13, 0.74, -0.28], parent: body }
  shin_l: { pivot: [0.13, 0.4, -0.38], parent: thigh_l }
skeleton:
  map:
    body: Torso2
    neck: { joint: Neck1, child: head }
    head: Head
    tail: Tail1
    tail_end: Tail4
    arm_l: { joint: FrontUpperLeg.L, child: cannon_l }
    arm_r: { joint: FrontUpperLeg.R, child: cannon_r }
    cannon_l: FrontLowerLeg.L
    cannon_r: FrontLowerLeg.R
    thigh_l: BackUpperLeg.L
    thigh_r: BackUpperLeg.R
    shin_l: BackLowerLeg.L
    shin_r: BackLowerLeg.R
  root_motion: Torso
animations:
  walk: { import: imports/Horse.glb, clip: Walk }
  gallop: { import: imports/Horse.glb, clip: Gallop }
