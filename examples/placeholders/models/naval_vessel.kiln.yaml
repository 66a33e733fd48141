description: a patrol boat, with its waterline at y = 0
class: vehicle
origin: [0, 0, 0]
texture_size: 256
parts:
  - loft: # the hull
      smooth: true
      points: [[-1, 1], [-0.92, 0], [-0.6, -0.7], [0, -1], [0.6, -0.7], [0.92, 0], [1, 1]]
      sections:
        - { at: [0, 0.6, -14], size: [5, 2.2] }
        - { at: [0, 0.2, -5], size: [6, 3.2] }
        - { at: [0, 0.35, 4], size: [5.6, 3.5] }
        - { at: [0, 0.7, 11], size: [2.4, 3.8] }
        - { at: [0, 2.7, 14.5], size: [0, 0.4] }
    pattern: { type: band, axis: y, at: -1, size: 2.4, color: red }
    color: grey
    hard: true
  - loft: # the deckhouse
      axis: y
      points: &plan [[-1, -1], [1, -1], [1, 0.75], [0.6, 1], [-0.6, 1], [-1, 0.75]]
      sections: [{ at: [0, 1.5, -1], size: [4.4, 11] }, { at: [0, 3.8, -1.2], size: [3.9, 9.6] }]
    color: grey
    hard: true
  - loft: # the bridge
      axis: y
      points: *plan
      sections: [{ at: [0, 3.7, 1], size: [3.4, 4.2] }, { at: [0, 5.5, 0.9], size: [3.1, 3.6] }]
    pattern: { type: band, axis: y, at: 4.85, size: 0.55, color: black }
    color: white
    hard: true
  - loft: # the funnel
      axis: y
      sides: 8
      sections: [{ at: [0, 3.7, -3.8], size: [1.6, 2.4] }, { at: [0, 5.8, -4.3], size: [1.2, 1.7] }]
    pattern: { type: band, axis: y, at: 5.8, size: 0.8, color: black }
    color: grey
  - { cone: { at: [0, 7.2, 0], radius: 0.3, radius_top: 0.1, height: 3.6, sides: 4 }, color: iron }
  - { box: { at: [0, 7.8, 0], size: [2.4, 0.12, 0.12] }, color: iron, hard: true }
  - { cone: { at: [0, 2.8, 7.5], radius: 1, radius_top: 0.65, height: 1.3, sides: 8 }, color: white }
  - { cylinder: { aim: [[0, 2.95, 8], [0, 3.5, 10.6]], radius: 0.09, sides: 6 }, color: iron }
  - { capsule: { from: [1.2, 2, -11.5], to: [1.2, 2.1, -8.5], radius: 0.5, sides: 8 }, mirror: x, color: orange }
  - { box: { at: [0, 9.15, 0], size: [2, 0.4, 0.2] }, id: radar, color: white, hard: true }
rig:
  radar: { separate: true, pivot: [0, 9.15, 0] }
channels:
  rotor_spin: { range: spin, stops: { 1: { radar: { rotate: [0, 360, 0] } } } }
damage: { hits: 26, size: 2.2, ids: [root] }
