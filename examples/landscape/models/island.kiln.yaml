description: A crag, a spur and a headland, with a track around the bay.
terrain:
  size: 128
  chunk: 16
  lod: [60, 140]
  seed: 11
  base: -2
  shapes:
    - plateau: { at: [-6, -4], radius: [30, 24], rotate: 25, edge: 22, height: 5.5 }
    - hill: { at: [26, 26], radius: [30, 20], rotate: -50, height: 5 }
    - hill: { at: [-14, -14], radius: 27, height: 17 }
    - ridge: { points: [[-14, -14], [8, -22], [28, -14]], width: 15, height: 6 }
    - hill: { at: [-6, 34], radius: 20, height: 4, blend: subtract }
    - noise: { scale: 26, height: 2.2, octaves: 4 }
    - noise: { scale: 11, height: 0.7, octaves: 2, ridged: true, seed: 1 }
    - path: { points: [[-38, 6], [-24, 15], [-4, 11], [14, 12], [28, 27]], width: 2, edge: 3, depth: 0.1 }
    - plateau: { at: [0, 0], radius: 100, height: 0, blend: max } # the water
  splat:
    - shore: { color: shore }
    - turf: { color: turf, height: { above: 1.4, fade: 0.7 }, path: { beyond: 1.2, fade: 0.8 } }
    - crag: { color: crag, slope: { above: 41, fade: 7 } }
    - lagoon: { color: lagoon, height: { below: 0.12, fade: 0.24 } }
