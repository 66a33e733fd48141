description: a farm pickup with a crate in the back; its wheels turn
class: vehicle
parts:
  # The body's side view is drawn with x forwards and z down, then stood up.
  - extrude:
      path: M -1.7 -0.42 H 1.7 V -0.85 L 1.6 -1.05 L 0.75 -1.12 L 0.42 -1.8 H -0.45 V -1.12 H -1.7 Z
      height: 1.56
      rotate: [90, -90, 0]
    color: sea
    material: paint
    bevel: 0.07
  - box: { at: [0, 1.3, -1.08], size: [1.28, 0.72, 1.04] } # the bed
    cut: true
    color: slate
  - cylinder: { at: [0.75, 0.4, 1.05], radius: 0.5, height: 0.5, sides: 10, rotate: [0, 0, 90] } # wheel arches
    cut: true
    color: ink
    mirror: [x, z]
  - box: { at: [0, 1.82, -0.02], size: [1.52, 0.1, 0.98] } # the roof
    color: cream
    bevel: 0.04

  # Windows are shallow cuts that paint their own walls.
  - extrude: { points: [[-0.3, -1.2], [0.55, -1.2], [0.32, -1.68], [-0.3, -1.68]], height: 0.06 }
    at: [0.78, 0, 0]
    rotate: [90, -90, 0]
    cut: true
    color: navy
    material: glass
    mirror: x
  - box: { at: [0, 1.46, 0.585], size: [1.26, 0.52, 0.06], rotate: [-25.9, 0, 0] }
    cut: true
    color: navy
    material: glass
  - box: { at: [0, 1.48, -0.45], size: [1, 0.34, 0.06] }
    cut: true
    color: navy
    material: glass

  - box: { at: [0, 0.48, 1.72], size: [1.66, 0.2, 0.2] } # bumpers
    color: steel
    material: metal
    bevel: 0.05
    mirror: z
  - box: { at: [0, 0.75, 1.7], size: [0.66, 0.24, 0.08] } # the grille
    color: cream
    chamfer: 0.02
  - slit: { at: [-0.22, 0.75, 1.74], size: [0.06, 0.16, 0.05] }
    array: { count: 5, step: [0.11, 0, 0] }
  - cylinder: { at: [0.54, 0.77, 1.69], radius: 0.13, height: 0.12, sides: 10, rotate: [90, 0, 0] }
    color: honey
    material: glow
    chamfer: 0.03
    bevel_edges: top
    mirror: x
  - box: { at: [0.6, 0.88, -1.7], size: [0.14, 0.22, 0.06] }
    color: cherry
    chamfer: 0.02
    mirror: x
  - box: { at: [0.86, 1.26, 0.52], size: [0.22, 0.15, 0.07] } # mirrors, handles and running boards
    color: cream
    bevel: 0.025
    mirror: x
  - box: { at: [0.79, 1.06, -0.2], size: [0.05, 0.05, 0.18] }
    color: cream
    chamfer: 0.012
    mirror: x
  - box: { at: [0.78, 0.44, 0], size: [0.22, 0.08, 0.96] }
    color: slate
    chamfer: 0.025
    mirror: x

  - box: { at: [0.18, 1.23, -1.05], size: [0.58, 0.58, 0.58], rotate: [0, 14, 0] } # the crate
    color: oak
    chamfer: 0.03
    pattern: { type: stripes, color: bark, size: 0.19, width: 0.1, axis: y, frame: part }

  - &tyre
    lathe: { profile: [[0, -0.15], [0.4, -0.15], [0.4, 0.15], [0.24, 0.15], [0.21, 0.08], [0, 0.08]], sides: 14 }
    at: [0.7, 0.4, 1.05]
    rotate: [0, 0, -90]
    color: ink
    material: rubber
    chamfer: 0.06
    id: front_l
    mirror: x
    mirror_id: front_r
  - &hub
    cone: { radius: 0.21, radius_top: 0.12, height: 0.08, sides: 14 }
    at: [0.81, 0.4, 1.05]
    rotate: [0, 0, -90]
    color: cream
    id: front_l
    mirror: x
    mirror_id: front_r
  - { <<: *tyre, at: [0.7, 0.4, -1.05], id: back_l, mirror_id: back_r }
  - { <<: *hub, at: [0.81, 0.4, -1.05], id: back_l, mirror_id: back_r }
rig:
  front_l: { pivot: [0.7, 0.4, 1.05], separate: true }
  back_l: { pivot: [0.7, 0.4, -1.05], separate: true }
