description: a tank, with markers at its hatch and muzzle
class: vehicle
texture_size: 256
parts:
  - loft: # the hull
      points: [[-0.9, -1], [0.9, -1], [1, 0.2], [0.85, 1], [-0.85, 1], [-1, 0.2]]
      sections:
        - { at: [0, 1.1, -3.2], size: [2.9, 0.7] }
        - { at: [0, 1, -2.7], size: [3, 1.1] }
        - { at: [0, 1, 1.9], size: [3, 1.1] }
        - { at: [0, 0.95, 3.3], size: [2.7, 0.16] }
    color: olive
    hard: true
  - loft: # the tracks
      axis: x
      points: [[-1, -0.75], [-1, 0.75], [0.2, 1], [1, 0.95], [1, -0.95], [0.2, -1]]
      sections: [{ at: [1.1, 0.48, 0], size: [0.96, 6.3] }, { at: [1.7, 0.48, 0], size: [0.96, 6.3] }]
    mirror: x
    color: black
    hard: true
  - cylinder: { at: [1.7, 0.42, -2.1], radius: 0.34, height: 0.1, rotate: [0, 0, 90], sides: 12 }
    array: { count: 6, step: [0, 0, 0.84] }
    mirror: x
    color: olive
  - { box: { at: [1.45, 1.03, 0], size: [0.65, 0.1, 6.2] }, mirror: x, color: olive, hard: true }
  - { box: { at: [0, 1.56, -2.6], size: [1.8, 0.06, 0.1] }, array: { count: 4, step: [0, 0, 0.2] }, color: iron, hard: true }
  - loft:
      axis: y
      sides: 8
      sections:
        - { at: [0, 1.5, 0], size: [2, 2.4], square: 0.4 }
        - { at: [0, 1.75, -0.1], size: [2.5, 3.3], square: 0.4 }
        - { at: [0, 2.3, -0.25], size: [1.9, 2.5], square: 0.4 }
    id: turret
    color: olive
  - { cylinder: { at: [0.4, 2.35, -0.4], radius: 0.33, height: 0.16, sides: 10 }, id: turret, color: sand }
  - { box: { at: [0, 1.92, 1.3], size: [0.55, 0.42, 0.7] }, chamfer: 0.08, id: gun, color: iron }
  - { cylinder: { aim: [[0, 1.92, 1.5], [0, 1.92, 5]], radius: 0.09, sides: 8 }, id: gun, color: iron }
rig:
  turret: { separate: true, pivot: [0, 1.5, 0], sockets: { hatch: [0.4, 2.43, -0.4] } }
  gun: { separate: true, parent: turret, pivot: [0, 1.92, 1.2], sockets: { muzzle: [0, 1.92, 5] } }
damage: { hits: 26, size: 1, ids: [root, turret] }
