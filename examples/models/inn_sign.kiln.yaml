description: an inn's sign, hanging from a post
class: prop
parts:
  - cone: { at: [-0.6, 0.15, 0], radius: 0.36, radius_top: 0.27, height: 0.3, sides: 6 }
    color: stone
    chamfer: 0.05
    bevel_edges: top
  - box: { at: [-0.6, 1.2, 0], size: [0.2, 2.3, 0.2] }
    color: bark
    chamfer: 0.04
  - cone: { at: [-0.6, 2.41, 0], radius: 0.2, height: 0.14, sides: 4 }
    color: slate
  - box: { at: [0.05, 2.1, 0], size: [1.7, 0.15, 0.14] }
    color: bark
    chamfer: 0.035
  - box: { aim: [[-0.58, 1.68, 0], [-0.2, 2.08, 0]], size: [0.09, 0.56, 0.09] } # the brace
    color: bark
    chamfer: 0.02
  - box: { at: [-0.6, 0.5, 0], size: [0.23, 0.09, 0.23] } # iron straps
    color: slate
    material: metal
    chamfer: 0.015
    array: { count: 2, step: [0, 1.05, 0] }

  - torus: { at: [0, 2.07, 0], radius: 0.12, thickness: 0.022, sides: 8, rotate: [0, 0, 90] }
    color: slate
    material: metal
    array: { count: 2, step: [0.56, 0, 0] }
  - torus: { at: [0, 1.9, 0], radius: 0.075, thickness: 0.02, sides: 8, rotate: [90, 0, 0] }
    color: slate
    material: metal
    array: { count: 2, step: [0.56, 0, 0] }

  # Outlines are drawn flat, with z down, and then stood up.
  - extrude: { path: M -50 0 H 50 V 62 Q 48 92 0 108 Q -48 92 -50 62 Z, path_scale: 0.01, path_tolerance: 0.006, height: 0.1 }
    at: &board [0.28, 1.86, 0]
    rotate: &upright [90, 0, 0]
    color: oak
    bevel: 0.025
  - extrude:
      path: M -50 0 H 50 V 62 Q 48 92 0 108 Q -48 92 -50 62 Z
      path_scale: 0.01
      path_tolerance: 0.006
      offset: -0.07
      height: 0.04
    at: [0.28, 1.86, 0.05]
    rotate: *upright
    cut: true
    color: pine
    mirror: z
  # With a font in the project, `text: INN` and `font:` would take this path's place.
  - extrude:
      path: >-
        M -34 13 h 10 v 25 h -10 Z
        M -19 38 v -25 h 9 l 7 12 v -12 h 8 v 25 h -9 l -7 -12 v 12 Z
        M 10 38 v -25 h 9 l 7 12 v -12 h 8 v 25 h -9 l -7 -12 v 12 Z
      path_scale: 0.01
      height: 0.06
    at: [0.28, 1.86, 0.03]
    rotate: *upright
    color: cream
    chamfer: 0.008
    array: &both_sides { count: 2, around: y, center: *board }
  - extrude: # a tankard
      path: M -17 54 H 9 V 58 h 7 q 6 0 6 6 v 6 q 0 6 -6 6 H 9 V 84 H -17 Z M 9 63 v 8 h 5 q 3 0 3 -4 t -3 -4 Z
      path_scale: 0.01
      height: 0.06
    at: [0.28, 1.86, 0.03]
    rotate: *upright
    color: honey
    chamfer: 0.008
    array: *both_sides
  - extrude: { path: M -17 58 a 6 6 0 0 1 2 -11 a 7 7 0 0 1 12 -1 a 7 7 0 1 1 11 12 Z, path_scale: 0.01, height: 0.085 }
    at: [0.28, 1.86, 0.03]
    rotate: *upright
    color: white
    bevel: 0.014
    array: *both_sides
  - rivets: { along: [[-0.183, 1.82, 0.05], [0.743, 1.82, 0.05]], count: 4, size: 0.04 }
    color: slate
    material: metal
    mirror: z
