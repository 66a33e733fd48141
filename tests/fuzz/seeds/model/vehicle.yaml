resolution: 0.1
budget: 600
parts:
  - loft: { smooth: true, sides: 6, sections: [{ at: [0, 1, 2], size: [0, 0] }, { at: [0, 1, 1], size: [0.8, 0.7], square: 0.2 }, { at: [0, 1, -1], size: [0.5, 0.5] }] }
    color: red
    hard: true
  - loft: { axis: x, profile: airfoil, sections: [{ at: [0.1, 1, 0], size: [0.2, 1] }, { at: [1.5, 1, -0.3], size: [0.1, 0.4] }] }
    id: wing
    color: blue
    hard: true
rig: { wing: { separate: true, pivot: [0.1, 1, 0] } }
channels:
  sweep: { stops: { 0.5: { wing: { rotate: [0, 10, 0] } }, 1: { wing: { axis: [0, 1, 0], angle: 30 } } } }
damage: { hits: 2, seed: 1, size: 0.3, ids: [root] }
cockpit: { eye: [0, 1.2, 1], ids: [wing] }
