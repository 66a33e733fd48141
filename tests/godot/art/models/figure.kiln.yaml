template: true
class: character
skeleton: humanoid
budget: 1500
parts:
  - { sphere: { at: [0, 0.9, 0], radius: 0.15 }, color: blue, id: hips }
  - { sphere: { at: [0, 1.07, 0], radius: 0.14 }, color: blue, id: spine }
  - { sphere: { at: [0, 1.27, 0], radius: 0.17 }, color: blue, id: chest }
  - { sphere: { at: [0, 1.55, 0], radius: 0.15 }, color: skin, id: head }
  - capsule: { from: [0.17, 1.35, 0], to: [0.35, 1.15, 0], radius: 0.05 }
    <<: { color: skin, id: upperarm_l, mirror: x, mirror_id: upperarm_r }
  - capsule: { from: [0.35, 1.15, 0], to: [0.45, 0.92, 0.05], radius: 0.045 }
    <<: { color: skin, id: lowerarm_l, mirror: x, mirror_id: lowerarm_r }
  - { sphere: { at: [0.47, 0.86, 0.07], radius: 0.06 }, color: skin, id: hand_l, mirror: x, mirror_id: hand_r }
  - capsule: { from: [0.1, 0.85, 0], to: [0.12, 0.48, 0], radius: 0.07 }
    <<: { color: navy, id: upperleg_l, mirror: x, mirror_id: upperleg_r }
  - capsule: { from: [0.12, 0.48, 0], to: [0.12, 0.12, 0], radius: 0.06 }
    <<: { color: navy, id: lowerleg_l, mirror: x, mirror_id: lowerleg_r }
  - { box: { at: [0.12, 0.05, 0.03], size: [0.11, 0.1, 0.18] }, color: brown, id: foot_l, mirror: x, mirror_id: foot_r }
  - { sphere: { at: [0.12, 0.045, 0.14], radius: 0.045 }, color: brown, id: toes_l, mirror: x, mirror_id: toes_r }
