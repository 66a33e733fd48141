description: a fox cub that trots and wags its tail
class: creature
parts:
  - capsule: { from: [0, 0.33, -0.14], to: [0, 0.35, 0.1], radius: 0.14 }
    color: fox
  - ellipsoid: { at: [0, 0.34, 0.17], radii: [0.1, 0.12, 0.1] }
    color: cream
    blend: 0.03

  # Head
  - ellipsoid: { at: [0, 0.58, 0.22], radii: [0.18, 0.15, 0.15] }
    id: head
    color: fox
    blend: 0.05
  - ellipsoid: { at: [0.085, 0.525, 0.265], radii: [0.115, 0.065, 0.09], rotate: [0, 20, 8] }
    id: head
    mirror: x
    color: cream
    blend: 0.02
  - capsule: { from: [0, 0.54, 0.32], to: [0, 0.535, 0.42], radius: 0.06, radius_to: 0.035 }
    id: head
    color: cream
    blend: 0.04
  - ellipsoid: { at: [0, 0.555, 0.447], radii: [0.026, 0.019, 0.02] }
    id: head
    color: ink
    material: glass
  - ellipsoid: { at: [0.078, 0.615, 0.343], radii: [0.022, 0.03, 0.016], rotate: [-12, 22, 0] }
    id: head
    mirror: x
    color: ink
    material: glass
  - capsule: { from: [0.1, 0.68, 0.2], to: [0.165, 0.85, 0.2], radius: 0.07, radius_to: 0.012 }
    id: head
    mirror: x
    color: fox
    blend: 0.02
    pattern: { type: band, color: bark, at: 0.85, size: 0.1 }
  - ellipsoid: { at: [0.125, 0.745, 0.24], radii: [0.026, 0.048, 0.012], rotate: [-16, 0, -21] }
    id: head
    mirror: x
    color: rose

  # Legs, with dark socks
  - capsule: { from: [0.08, 0.28, 0.11], to: [0.085, 0.045, 0.13], radius: 0.05, radius_to: 0.045 }
    id: front_l
    mirror: x
    mirror_id: front_r
    color: fox
    blend: 0.04
    pattern: &sock { type: band, color: bark, at: 0, size: 0.22 }
  - capsule: { from: [0.085, 0.28, -0.15], to: [0.095, 0.045, -0.18], radius: 0.07, radius_to: 0.045 }
    id: hind_l
    mirror: x
    mirror_id: hind_r
    color: fox
    blend: 0.04
    pattern: *sock

  - lathe: { profile: [[0, 0], [0.04, 0.02], [0.14, 0.22], [0.08, 0.38], [0, 0.47]] }
    at: [0, 0.36, -0.22]
    rotate: [-55, 0, 0]
    id: tail
    color: fox
    blend: 0.04
    pattern: { type: band, color: cream, at: 0.45, size: 0.3, frame: part }
rig:
  head: { pivot: [0, 0.45, 0.17] }
  front_l: { pivot: [0.08, 0.3, 0.11] }
  hind_l: { pivot: [0.085, 0.3, -0.15] }
  tail: { pivot: [0, 0.38, -0.25] }
skin: soft
animations:
  trot: { fps: 16, cycle: { type: walk, legs: [front_l, front_r, hind_r, hind_l], frames: 12 } }
  wag: { cycle: { type: swing, part: tail, angle: 25 } }
variants:
  arctic: { swap: { fox: steel, bark: slate } }
lod: [2000]
