resolution: 0.05
budget: 300
lod: [120]
parts:
  - { id: body, capsule: { from: [0, 0.3, 0], to: [0, 0.7, 0], radius: 0.3, radius_to: 0.2 }, color: red, pattern: { type: band, color: white, at: 0.5, size: 0.1 } }
  - { id: arm_l, mirror_id: arm_r, mirror: x, tube: { points: [[0.2, 0.6, 0], [0.5, 0.4, 0.1]], radius: 0.1 }, color: blue, blend: 0.05 }
  - { sphere: { at: [0, 0.6, 0.3], radius: 0.1 }, cut: true }
skin: soft
rig: { body: { pivot: [0, 0.3, 0] }, arm_l: { parent: body, pivot: [0.2, 0.6, 0] } }
variants: { pale: { swap: { red: white } } }
