description: a door on a channel, two node-sets, battle damage and a shadow hull
origin: base
lod: [60]
parts:
  - { box: { at: [0, 0.5, 0], size: [1, 1, 3] }, color: "#e8413c", hard: true }
  - { box: { at: [0.55, 0.5, 0], size: [0.1, 0.8, 1] }, color: "#2f6fd0", id: door, hard: true }
  - { box: { at: [0, 1.1, 1], size: [0.6, 0.2, 0.6] }, color: "#f2c14e", id: seat, hard: true }
  - { box: { at: [0, 1.2, -1], size: [0.8, 0.4, 0.8] }, color: "#a0663a", id: load, hard: true }
  - { cylinder: { at: [0, 1.4, 0], radius: 0.3, height: 0.1 }, color: "#4a4a52", id: fan, hard: true, last_lod: 0 }
rig:
  root: { pivot: [0, 0, 0], sockets: { hitch: [0, 0.2, 1.5] } }
  door: { separate: true, pivot: [0.5, 0.5, 0.5], sockets: { handle: [0.6, 0.5, -0.4] } }
  seat: { node_sets: [coach, taxi], pivot: [0, 1, 1] }
  load: { node_sets: [goods] }
  fan: { separate: true, pivot: [0, 1.4, 0] }
channels:
  bay:
    stops:
      0.5: { door: { offset: [0.2, 0, 0] } }
      1: { door: { offset: [0.2, 0, 0], rotate: [0, -90, 0] } }
  rudder:
    range: -1..1
    stops: { -1: { seat: { axis: [0, 2, 0], angle: -10 } }, 1: { seat: { axis: [0, 2, 0], angle: 30 } } }
  prop_spin: { range: spin, stops: { 1: { fan: { rotate: [0, 360, 0] } } } }
damage: { hits: 12, size: 0.2, ids: [root, door] }
shadow_hull: true
texture_size: 128
