description: a timber-framed cottage with a tiled roof
class: building
parts:
  - box: { at: [0, 0.3, 0], size: [4.2, 0.6, 3.2] } # the footing
    color: stone
    chamfer: 0.1
    bevel_edges: top
  - box: { at: [0, 1.55, 0], size: [4, 1.9, 3] }
    color: cream
    hard: true
  - wedge: { at: [0, 3.25, 0], size: [4, 1.5, 3] }
    color: cream
    hard: true

  # The frame.
  - box: { at: [1.95, 1.55, 1.45], size: [0.26, 1.9, 0.26] }
    color: bark
    chamfer: 0.04
    mirror: [x, z]
  - box: { at: [2, 2.45, 0], size: [0.2, 0.22, 3.1] }
    color: bark
    chamfer: 0.04
    mirror: x
  - box: { at: [2, 3.2, 0], size: [0.14, 1.4, 0.18] }
    color: bark
    chamfer: 0.03
    mirror: x
  - box: { at: [2, 2.85, 0.36], size: [0.12, 1, 0.14], rotate: [45, 0, 0] }
    color: bark
    chamfer: 0.03
    mirror: [x, z]

  # Rows of tiles, each a little flatter than the roof so that it laps the next.
  - planks: { at: [0, 2.56, 1.56], size: [4.8, 0.12, 0.7], count: 9, gap: 0, jitter: 0.12, rotate: [37, 0, 0] }
    color: red
    chamfer: 0.04
    bevel_edges: top
    array: { count: 4, step: [0, 0.44, -0.44] }
    mirror: z
  - cylinder: { at: [0, 4.1, 0], radius: 0.18, height: 5, sides: 6, rotate: [0, 0, 90] } # the ridge
    color: bark
    chamfer: 0.04
    bevel_edges: horizontal
  - wedge: { at: [0, 3.27, 0], size: [4.5, 1.6, 3.2] } # rafters under the eaves
    color: bark
    hard: true
    shell: { thickness: 0.12 }
  - wedge: { at: [2.3, 3.1, 0], size: [0.44, 1.6, 3.2] }
    cut: true
    mirror: x

  - box: { at: [-1.2, 3.9, -0.6], size: [0.6, 1.5, 0.6] } # the chimney
    color: stone
    chamfer: 0.05
  - box: { at: [-1.2, 4.65, -0.6], size: [0.78, 0.24, 0.78] }
    color: slate
    chamfer: 0.07
  - box: { at: [-1.2, 4.7, -0.6], size: [0.4, 0.4, 0.4] }
    cut: true
    color: ink

  # The door stands in an arch that is drawn flat, with z down, and then stood up.
  - extrude: { path: M -0.62 0 V -1.35 A 0.62 0.62 0 0 1 0.62 -1.35 V 0 Z, path_tolerance: 0.02, height: 0.3 }
    at: [-0.8, 0.2, 1.53]
    rotate: [90, 0, 0]
    color: stone
    chamfer: 0.04
  - extrude: { path: M -0.44 0 V -1.3 A 0.44 0.44 0 0 1 0.44 -1.3 V 0 Z, path_tolerance: 0.015, height: 0.4 }
    at: [-0.8, 0.25, 1.6]
    rotate: [90, 0, 0]
    cut: true
  - planks: { at: [-0.8, 1.15, 1.41], size: [0.96, 1.8, 0.16], count: 4, gap: 0 }
    color: sea
    chamfer: 0.03
  - bolt: { at: [-0.53, 1.05, 1.52], radius: 0.06, length: 0.08, rotate: [90, 0, 0] }
    color: honey
    material: gold
  - box: { at: [-0.8, 0.125, 1.8], size: [1.4, 0.25, 0.6] } # the step
    color: stone
    chamfer: 0.06

  # One window, turned onto three walls.
  - &frame { box: { size: [0.9, 0.9, 0.16] }, at: [0.9, 1.5, 1.5], color: oak, chamfer: 0.03, mirror: z }
  - &panes
    box: { size: [0.3, 0.3, 0.1] }
    at: [0.72, 1.32, 1.58]
    array: { count: 2, step: [0, 0.36, 0] }
    cut: true
    color: sky
    material: glass
    mirror: z
  - { <<: *panes, at: [1.08, 1.32, 1.58] }
  - { <<: *frame, at: [2, 1.5, 0], rotate: [0, 90, 0], mirror: x }
  - { <<: *panes, at: [2.08, 1.32, 0.18], rotate: [0, 90, 0], mirror: [x, z] }
  - box: { at: [0.9, 0.95, 1.66], size: [1.04, 0.22, 0.3] } # a window box
    color: bark
    chamfer: 0.04
  - sphere: { at: [0.57, 1.1, 1.69], radius: 0.14, sides: 6 }
    color: moss
    array: { count: 4, step: [0.22, 0, 0] }
