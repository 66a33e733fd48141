description: A powder keg, and the blast that ends it.
budget: 900
parts:
  - lathe: { profile: [[0, 0], [0.24, 0], [0.3, 0.2], [0.31, 0.35], [0.3, 0.5], [0.24, 0.7], [0, 0.7]] }
    color: oak
    material: wood
    pattern:
      - { type: band, color: iron, at: 0.14, size: 0.06 }
      - { type: band, color: iron, at: 0.56, size: 0.06 }
effect:
  seed: 5
  floor: 0.03
  emit:
    - model: fireball
      count: 22
      at: [0, 0.5, 0]
      spread: 0.2
      life: [0.45, 0.75]
      velocity: [0, 1.6, 0]
      burst: [1.5, 3.5]
      drag: 5
      gravity: -2
      scale: { 0: 0.5, 0.25: 1.3, 1: 0 }
      heat: { 0: 1, 1: 0 }
    - model: smoke
      count: 18
      at: [0, 0.7, 0]
      spread: 0.35
      delay: [0.1, 0.35]
      life: [1, 1.5]
      velocity: [0, 1.6, 0]
      burst: [0.5, 1.5]
      drag: 3
      gravity: -1.6
      spin: [-60, 60]
      scale: { 0: 0.2, 0.3: 1.1, 1: 1.5 }
      fade: { 0.55: 1, 1: 0 }
    - model: stave
      count: 14
      at: [0, 0.35, 0]
      spread: 0.25
      life: [1.6, 1.85]
      velocity: { min: [-1.6, 2.5, -1.6], max: [1.6, 5.5, 1.6] }
      gravity: 9.8
      spin: [-700, 700]
      scale: { 0.88: 1, 1: 0 }
      friction: 0.4
    - model: ember
      count: 50
      at: [0, 0.4, 0]
      life: [0.4, 1.1]
      velocity: [0, 2.5, 0]
      burst: [2.5, 5]
      gravity: 6
      drag: 2.2
      scale: { 0.5: 1, 1: 0 }
