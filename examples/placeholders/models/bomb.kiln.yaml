description: a low-drag bomb
origin: [0, 0, 0]
texture_size: 256
parts:
  - loft:
      smooth: true
      sections:
        - { at: [0, 0, -1.1], size: [0.12, 0.12] }
        - { at: [0, 0, -0.1], size: [0.36, 0.36] }
        - { at: [0, 0, 0.45], size: [0.35, 0.35] }
        - { at: [0, 0, 1.05], size: [0.08, 0.08] }
    pattern: { type: band, axis: z, at: 0.8, size: 0.08, color: yellow }
    color: olive
    hard: true
  - { cylinder: { at: [0, 0, 1.07], radius: 0.03, height: 0.1, rotate: [90, 0, 0], sides: 8 }, color: grey }
  - extrude: { points: [[0, -1.08], [0.26, -1.12], [0.26, -0.85], [0, -0.5]], height: 0.02, rotate: [0, 0, 45] }
    array: { count: 4, around: z }
    color: olive
    hard: true
  - { box: { at: [0, 0.19, -0.05], size: [0.03, 0.06, 0.06] }, array: { count: 2, step: [0, 0, 0.36] }, color: grey, hard: true }
damage: { hits: 8, size: 0.2 }
