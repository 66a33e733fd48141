description: A fir in three tiers.
class: nature
budget: 500
lod: [150]
parts:
  - capsule: { from: [0, 0.16, 0], to: [0, 1.2, 0], radius: 0.16 }
    color: bark
    density: 3
  - lathe:
      profile: [[0, 0.9], [1.15, 0.75], [0.55, 1.9], [0.9, 1.8], [0.35, 2.9], [0.6, 2.85], [0, 4.2]]
    color: needle
    material: leaf
variants:
  larch: { swap: { needle: larch } }
