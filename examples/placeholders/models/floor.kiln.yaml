description: level ground, with its top at y = 0
class: building
origin: [0, 0, 0]
texture_size: 64
parts:
  - { box: { at: [0, -0.05, 0], size: [100, 0.1, 100] }, color: grass, hard: true }
