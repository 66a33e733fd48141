budget: 2000
collision: parts
lint: { disable: [W103] }
parts:
  - { sphere: { at: [0, 0.2, 0], radius: 0.2 }, color: red, array: { count: 2, step: [0, 0, 1] } }
  - { capsule: { from: [1, 0.3, -0.2], to: [1, 0.3, 0.2], radius: 0.1 }, color: blue, mirror: x }
  - { box: { at: [0, 0.3, -1], size: [0.4, 0.4, 0.4], rotate: [0, 0, 45] }, color: green }
  - { cone: { at: [1, 0.25, 1], radius: 0.3, height: 0.5 }, color: gold }
