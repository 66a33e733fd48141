description: an unguided rocket
origin: [0, 0, 0]
texture_size: 256
parts:
  - lathe: { profile: [[0, -0.7], [0.04, -0.7], [0.04, 0.48], [0.022, 0.63], [0, 0.7]], rotate: [90, 0, 0], sides: 12 }
    pattern:
      - { type: band, axis: z, at: 0.5, size: 0.5, color: olive }
      - { type: band, axis: z, at: 0.3, size: 0.03, color: yellow }
    color: white
  - extrude: { points: [[0, -0.68], [0.11, -0.72], [0.11, -0.64], [0, -0.54]], height: 0.008, rotate: [0, 0, 45] }
    array: { count: 4, around: z }
    color: iron
    hard: true
damage: { hits: 7, size: 0.055 }
