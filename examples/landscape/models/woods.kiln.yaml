description: Firs, larches, stones and heather on the island.
scatter:
  onto: island
  seed: 4
  chunk: 16
  place:
    - model: [fir, fir, fir, fir.larch]
      density: 0.3
      spacing: 2.3
      scale: [0.7, 1.4]
      tilt: 4
      sink: 0.25
      tint: 0.3
      splat: turf
      slope: { below: 34 }
      noise: { scale: 22, cover: 0.52 }
      path: { beyond: 3 }
      lod: [60]
    - model: stone
      density: 0.03
      spacing: 1.5
      scale: [0.5, 1.8]
      align: 1
      sink: 0.15
      tint: 0.3
      splat: [shore, crag]
      path: { beyond: 2.5 }
    - model: heather
      density: 1.2
      spacing: 0.7
      scale: [0.7, 1.3]
      align: 0.8
      sink: 0.05
      tint: { color: larch, amount: 0.4, shade: 0.2 }
      splat: turf
      noise: { scale: 9, cover: 0.4 }
      visible: 90
