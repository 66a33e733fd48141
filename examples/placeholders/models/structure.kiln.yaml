description: a hangar with a control tower
class: building
texture_size: 256
parts:
  - loft: { sections: [{ at: [0, 0, -10], size: [18, 14] }, { at: [0, 0, 10], size: [18, 14] }] }
    pattern: { type: stripes, axis: z, size: 3, width: 0.1, color: iron }
    color: olive
    hard: true
  - { loft: { sections: [{ at: [0, 0, -9.4], size: [16.6, 12.6] }, { at: [0, 0, 10.1], size: [16.6, 12.6] }] }, cut: true, color: iron }
  - { box: { at: [0, -4, 0], size: [20, 8, 22] }, cut: true, color: iron }
  - { box: { at: [2, 0.1, 1], size: [25, 0.2, 24] }, color: concrete, hard: true }
  - { box: { at: [11.5, 4.5, 6], size: [3.4, 9, 3.4] }, color: sand, hard: true }
  - cone: { at: [11.5, 10, 6], radius: 2.6, radius_top: 3.1, height: 2.6, sides: 8 }
    pattern: { type: band, axis: y, at: 10.4, size: 1.2, color: black }
    color: white
  - { cone: { at: [11.5, 11.6, 6], radius: 3.4, radius_top: 0.6, height: 0.7, sides: 8 }, color: red }
  - { box: { at: [11.5, 1.3, 7.7], size: [1.1, 2.2, 0.2] }, cut: true, color: iron }
damage: { hits: 24, size: 4 }
