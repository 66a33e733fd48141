description: Its ids and clips are named as Godot's import hints are
budget: 800
lod: [300]
collision: parts
parts:
  - { box: { at: [0, 0.4, 0], size: [0.5, 0.2, 1] }, color: wood }
  - { sphere: { at: [0, 0.15, 0.4], radius: 0.15 }, color: iron, id: front_wheel }
  - { sphere: { at: [0, 0.15, -0.4], radius: 0.15 }, color: iron, id: back-col }
  - { sphere: { at: [0, 0.6, 0.4], radius: 0.12 }, color: gold, id: lamp_noimp }
rig:
  front_wheel: { pivot: [0, 0.15, 0.4] }
animations:
  run_cycle: { fps: 8, poses: [{}, { front_wheel: { rotate: [170, 0, 0] } }, { front_wheel: { rotate: [10, 0, 0] } }] }
  bicycle: { fps: 7, loop: false, poses: [{}, { front_wheel: { rotate: [170, 0, 0] } }, {}] }
