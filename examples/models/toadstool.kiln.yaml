description: a spotted toadstool
class: nature
parts:
  - capsule: { from: [0, 0.04, 0], to: [0, 0.5, 0], radius: 0.15, radius_to: 0.09 }
    color: rope
  - lathe: { profile: [[0, 0.44], [0.3, 0.4], [0.47, 0.38], [0.36, 0.68], [0, 0.76]] }
    color: red
    pattern: { type: dots, color: white, size: 0.17, width: 0.66 }
  - box: { at: [0, -0.1, 0], size: [1, 0.2, 1] }
    cut: true
