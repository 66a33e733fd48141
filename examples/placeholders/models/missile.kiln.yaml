description: an air-to-air missile
origin: [0, 0, 0]
texture_size: 256
parts:
  - loft:
      smooth: true
      sections:
        - { at: [0, 0, -1.8], size: [0.2, 0.2] }
        - { at: [0, 0, 1.25], size: [0.2, 0.2] }
        - { at: [0, 0, 1.8], size: [0, 0] }
    pattern:
      - { type: band, axis: z, at: 1.6, size: 0.6, color: iron }
      - { type: band, axis: z, at: 0.95, size: 0.08, color: yellow }
    color: white
    hard: true
  - &fins
    extrude: { points: [[0, -1.75], [0.33, -1.75], [0.33, -1.55], [0, -1.2]], height: 0.02, rotate: [0, 0, 45] }
    array: { count: 4, around: z }
    color: grey
    hard: true
  - { <<: *fins, extrude: { points: [[0, 0.2], [0.27, 0.2], [0, 0.7]], height: 0.02, rotate: [0, 0, 45] } }
  - { cylinder: { at: [0, 0, -1.8], radius: 0.075, height: 0.2, rotate: [90, 0, 0] }, cut: true, color: black }
damage: { hits: 8, size: 0.15 }
