description: a toy submarine with a turning propeller
class: vehicle
origin: center
parts:
  - capsule: { from: [0, 0.4, -0.2], to: [0, 0.4, 0.3], radius: 0.34 }
    color: honey
    material: paint
    pattern: { type: band, color: cherry, at: 0.06, size: 0.34 }
  - capsule: { from: [0, 0.4, -0.25], to: [0, 0.42, -0.78], radius: 0.3, radius_to: 0.08 }
    color: honey
    material: paint
    blend: 0.06
    pattern: { type: band, color: cherry, at: 0.06, size: 0.34 }
  - box: { at: [0, 0.8, 0.05], size: [0.26, 0.3, 0.42], round: 0.1 }
    color: honey
    material: paint
    blend: 0.08
  - tube: { points: [[0, 0.9, 0.08], [0, 1.16, 0.08], [0, 1.2, 0.12], [0, 1.2, 0.2]], radius: 0.03 }
    color: steel
    material: metal
  - box: { at: [0, 0.58, -0.68], size: [0.04, 0.26, 0.2], round: 0.02, rotate: [-20, 0, 0] }
    array: { count: 4, around: z, center: [0, 0.42, 0] }
    color: cherry
    material: paint

  # Portholes
  - torus: { at: [0.33, 0.46, -0.17], radius: 0.075, thickness: 0.022, rotate: [0, 0, 100] }
    array: &three { count: 3, step: [0, 0, 0.22] }
    mirror: x
    color: steel
    material: metal
  - ellipsoid: { at: [0.33, 0.46, -0.17], radii: [0.025, 0.07, 0.07], rotate: [0, 0, 10] }
    array: *three
    mirror: x
    color: sky
    material: glass
  - torus: { at: [0, 0.43, 0.585], radius: 0.18, thickness: 0.03, rotate: [84, 0, 0] }
    color: steel
    material: metal
  - sphere: { at: [0, 0.425, 0.5], radius: 0.2 }
    color: sky
    material: glass

  - capsule: { from: [0, 0.42, -0.84], to: [0, 0.42, -0.95], radius: 0.04 }
    id: propeller
    color: slate
    material: metal
  - ellipsoid: { at: [0, 0.53, -0.93], radii: [0.055, 0.11, 0.014], rotate: [0, 30, 0] }
    array: { count: 3, around: z, center: [0, 0.42, 0] }
    id: propeller
    color: steel
    material: metal
rig:
  propeller: { pivot: [0, 0.42, -0.9], separate: true }
animations:
  cruise: { fps: 24, cycle: { type: spin, part: propeller, axis: z } }
