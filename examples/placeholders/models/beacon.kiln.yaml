description: what a game shows for a mesh that it cannot find
texture_size: 256
parts:
  - { cone: { at: [0, 0.15, 0], radius: 0.8, radius_top: 0.6, height: 0.3, sides: 8 }, color: iron }
  - cylinder: { at: [0, 1.2, 0], radius: 0.14, height: 2, sides: 8 }
    pattern: { type: stripes, axis: y, size: 0.5, color: black }
    color: yellow
  - loft:
      axis: y
      sides: 4
      sections: [{ at: [0, 1.9, 0], size: [0, 0] }, { at: [0, 2.9, 0], size: [1.5, 1.5] }, { at: [0, 3.9, 0], size: [0, 0] }]
    color: magenta
    material: glow
damage: { hits: 7, size: 0.4 }
