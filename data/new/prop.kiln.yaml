class: prop
parts:
  # A crate: a frame with its six faces sunk, then the boards behind it.
  - box: { at: [0, 0.25, 0], size: [0.5, 0.5, 0.5], round: 0.015 }
    color: brown
    material: wood
  - box: { at: [0, 0.25, 0], size: [0.6, 0.38, 0.38] }
    cut: true
  - box: { at: [0, 0.25, 0], size: [0.38, 0.6, 0.38] }
    cut: true
  - box: { at: [0, 0.25, 0], size: [0.38, 0.38, 0.6] }
    cut: true
  - box: { at: [0, 0.25, 0], size: [0.45, 0.45, 0.45] }
    color: wood
    material: wood
