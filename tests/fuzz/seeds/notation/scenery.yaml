terrain:
  size: [32, 16]
  shapes: [noise: { scale: 40, height: 2 }, path: { points: [[-9, 2], [0, 1], [9, -3]], width: 4 }]
  splat: [grass: { color: red }, chalk: { color: white, slope: { above: 30 } }]
