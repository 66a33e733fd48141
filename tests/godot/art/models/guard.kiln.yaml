extends: figure
animation_library: moves
collision: parts
lod: [600]
parts:
  - { cone: { at: [0.5, 0.9, 0.25], radius: 0.08, height: 0.4, rotate: [90, 0, 0] }, color: grey, id: spike }
  - { sphere: { at: [0.52, 0.8, 0.07], radius: 0.04 }, color: gold, id: ring }
rig:
  spike: { parent: hand_l, separate: true, gib: true }
  ring: { parent: hand_l }
