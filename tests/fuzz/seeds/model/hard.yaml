params: { n: 2, w: 0.4 }
parts:
  - { box: { at: [0, 0.2, 0], size: [w, 0.4, 0.4] }, hard: true, bevel: 0.02, color: red, pattern: { type: stripes, color: blue, size: 0.2 } }
  - repeat: n
    parts:
      - { cylinder: { at: [i * 0.1, 0.4, 0], radius: 0.05, height: 0.2, sides: 5 }, hard: true, color: white }
  - { lathe: { profile: [[0, 0], [0.3, 0.1], [0, 0.2]], sides: 4 }, hard: true, color: blue }
