description: a pilot under a parachute
class: vehicle
texture_size: 256
parts:
  - lathe:
      profile: [[0.4, 8.9], [1.7, 8.6], [2.8, 7.8], [3.3, 6.6], [3.24, 6.6], [2.75, 7.76], [1.68, 8.54], [0.4, 8.84]]
      sides: 12
    pattern: { type: band, axis: y, at: 7.85, size: 0.8, color: white }
    id: canopy
    color: orange
  - cylinder: { aim: [[0.14, 1.42, 0], [3.15, 6.63, 0]], radius: 0.02, sides: 3 }
    array: { count: 6, around: y }
    color: white
  - { sphere: { at: [0, 1.66, 0.04], radius: 0.15, sides: 8 }, color: white }
  - { box: { at: [0, 1.2, 0], size: [0.42, 0.66, 0.3] }, chamfer: 0.06, color: olive }
  - { capsule: { from: [0.11, 0.9, 0], to: [0.14, 0.09, 0.08], radius: 0.09, sides: 6 }, mirror: x, color: olive }
  - { capsule: { from: [0.22, 1.42, 0], to: [0.42, 1.9, 0], radius: 0.06, sides: 6 }, mirror: x, color: olive }
damage: { hits: 7, size: 1.1, ids: [canopy], color: iron }
