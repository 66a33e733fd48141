class: character
skin: soft
budget: 1500
lod: [700, 300]
collision: parts
parts:
  - { capsule: { from: [0, 0.5, 0], to: [0, 0.9, 0], radius: 0.2 }, color: red, material: skin }
  - { capsule: { from: [0.1, 0.07, 0], to: [0.1, 0.4, 0], radius: 0.07 }, color: navy, id: leg_l, mirror: x, mirror_id: leg_r }
  - { sphere: { at: [0, 0.8, 0.2], radius: 0.05 }, color: white, material: glow }
rig:
  leg_l: { pivot: [0.1, 0.4, 0], sockets: { heel: [0.1, 0, -0.07] } }
animations:
  walk: { fps: 8, cycle: { type: walk, legs: [leg_l, leg_r] }, events: { step: [0.25, 0.75], breath: 0.25 } }
variants:
  teal: { swap: { red: teal, white: gold } }
