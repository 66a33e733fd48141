description: a young dragon on its rock, with scales as relief and its spines, plates and wings written as repeats
class: hero
style: skin
budget: 40000
resolution: 0.004
max_cells: 400
normal_map: 2048
origin: ground
params: { spines: 7, plates: 5 }
parts:
  - lathe: { profile: [[0, -0.1], [0.5, -0.1], [0.52, 0.1], [0.4, 0.13], [0, 0.125]] }
    id: rock
    color: slate
    material: stone
    noise: { amount: 0.018, scale: 0.07 }
    skin_falloff: 0
  - { cut: true, box: { at: [0, -0.15, 0], size: [1.3, 0.3, 1.3] } }

  # Body, neck and tail
  - { ellipsoid: { at: [0, 0.36, -0.02], radii: [0.2, 0.25, 0.21] }, color: sea, density: 1.5 }
  - capsule: { from: [0, 0.48, 0.02], to: [0, 0.76, 0.06], radius: 0.135, radius_to: 0.09 }
    color: sea
    blend: 0.08
  - tube:
      points: [[0, 0.24, -0.14], [0.1, 0.19, -0.33], [0.3, 0.17, -0.3], [0.4, 0.2, -0.1], [0.42, 0.33, 0.02]]
      radius: 0.11
      radius_to: 0.018
      smooth: true
    id: tail
    color: sea
    blend: 0.06
    blend_to: root
  - lock: { points: [[0.42, 0.31, 0.01], [0.42, 0.46, 0.05]], width: 0.11, width_to: 0, thickness: 0.03, thickness_to: 0.012 }
    id: tail
    color: fox
    gradient: { to: honey }
  - repeat: plates
    parts:
      - ellipsoid: { radii: [0.135 - 0.012 * i, 0.055, 0.07] }
        at: [0, 0.25 + 0.08 * i, 0.118 + 0.03 * sin(55 * i) - 0.002 * i]
        color: sand
        material: horn
        blend: 0.012
        color_blend: 0

  # Legs
  - { ellipsoid: { at: [0.17, 0.25, 0.02], radii: [0.09, 0.13, 0.15] }, mirror: x, color: sea, blend: 0.03, blend_to: root }
  - { ellipsoid: { at: [0.2, 0.145, 0.16], radii: [0.07, 0.045, 0.11] }, mirror: x, color: sea, blend: 0.03, blend_to: root }
  - tube: { points: [[0.13, 0.54, 0.06], [0.17, 0.45, 0.15], [0.12, 0.45, 0.25]], radius: 0.048, radius_to: 0.034, smooth: true }
    mirror: x
    color: sea
    blend: 0.02
  - repeat: 3
    parts:
      - capsule: { from: [0.165 + 0.037 * i, 0.155, 0.235], to: [0.16 + 0.045 * i, 0.135, 0.295], radius: 0.018, radius_to: 0.004 }
        <<: &claw { mirror: x, color: cream, material: horn, keep: true }
      - capsule: { from: [0.1 + 0.02 * i, 0.45, 0.265], to: [0.085 + 0.025 * i, 0.42, 0.3], radius: 0.011, radius_to: 0.003 }
        <<: *claw

  # Head
  - { ellipsoid: { at: [0, 0.87, 0.07], radii: [0.165, 0.14, 0.155] }, id: head, color: sea, blend: 0.05, density: 2 }
  - { ellipsoid: { at: [0, 0.83, 0.235], radii: [0.11, 0.066, 0.125] }, id: head, color: sea, blend: 0.06, density: 2 }
  - ellipsoid: { at: [0, 0.775, 0.19], radii: [0.098, 0.04, 0.14] }
    id: head
    color: sand
    blend: 0.008
    color_blend: 0.008
  - { sphere: { at: [0.043, 0.872, 0.305], radius: 0.026 }, id: head, mirror: x, color: sea, blend: 0.02 }
  - { sphere: { at: [0.045, 0.877, 0.328], radius: 0.013 }, mirror: x, cut: true, color: navy, blend: 0.005 }
  - { sphere: { at: [0.083, 0.912, 0.158], radius: 0.056 }, id: head, mirror: x, color: cream, material: eye, density: 3, color_blend: 0 }
  - ellipsoid: { at: [0.094, 0.913, 0.192], radii: [0.036, 0.04, 0.025], rotate: [0, 18, 0] }
    <<: &eye { id: head, mirror: x, material: eye, keep: true }
    color: honey
  - { <<: *eye, ellipsoid: { at: [0.098, 0.913, 0.204], radii: [0.021, 0.03, 0.017], rotate: [0, 18, 0] }, color: ink }
  - { <<: *eye, sphere: { at: [0.092, 0.928, 0.217], radius: 0.0065 }, color: cream }
  - tube: { points: [[0.03, 0.94, 0.19], [0.085, 0.972, 0.17], [0.14, 0.935, 0.125]], radius: 0.017, smooth: true }
    id: head
    mirror: x
    color: sea
    blend: 0.012
  - tube: { points: [[0.08, 0.96, 0.03], [0.13, 1.05, -0.03], [0.13, 1.15, -0.02]], radius: 0.04, radius_to: 0.005, smooth: true }
    id: head
    mirror: x
    color: oak
    material: horn
    gradient: { to: cream, steps: 4 }
  - capsule: { from: [0.07, 0.8, 0.3], to: [0.07, 0.765, 0.305], radius: 0.012, radius_to: 0.003 }
    <<: *claw
    id: head
  - repeat: 3
    parts:
      - lock:
          points: [[0.14, 0.86, 0.03], [0.15 + 0.13 * cos(35 * i - 20), 0.86 + 0.14 * sin(35 * i - 20), -0.05]]
          width: 0.075
          width_to: 0.008
          thickness: 0.02
          thickness_to: 0.008
          facing: [0.5, 0, 1]
        id: head
        mirror: x
        color: fox
        gradient: { to: honey }

  # Spines down the back
  - repeat: spines
    parts:
      - cone: { base: [0, 0.8 - 0.085 * i, -0.015 - 0.19 * sin(14 * i)], radius: 0.036, height: 0.11 }
        rotate: [-60 - 6 * i, 0, 0]
        scale: [0.5, 1, 1]
        color: fox
        material: horn

  # Wings: an arm, and a fan of fingers with skin between them
  - tube: { points: [[0.08, 0.56, -0.09], [0.24, 0.64, -0.15], [0.34, 0.84, -0.17]], radius: 0.035, radius_to: 0.022, smooth: true }
    <<: &wing { id: wing_l, mirror: x, mirror_id: wing_r }
    color: sea
  - <<: *wing
    extrude:
      points: [[0.1, -0.56], [0.24, -0.65], [0.34, -0.84], [0.68, -0.84], [0.6, -0.75], [0.6, -0.68], [0.64, -0.62],
               [0.54, -0.6], [0.49, -0.55], [0.47, -0.47], [0.38, -0.52], [0.29, -0.5], [0.2, -0.46]]
      height: 0.016
      round: 0.006
    at: [0, 0, -0.165]
    rotate: [90, 0, 0]
    color: honey
    gradient: { to: fox, along: x, steps: 6 }
  - repeat: 3
    parts:
      - <<: *wing
        capsule: { from: [0.34, 0.84, -0.168], to: [0.69 + 0.02 * i - 0.065 * i * i, 0.84 - 0.265 * i + 0.038 * i * i, -0.165], radius: 0.019, radius_to: 0.009 }
        color: sea
  - { <<: *wing, cone: { base: [0.34, 0.85, -0.17], radius: 0.018, height: 0.06 }, color: cream, material: horn }
relief:
  - { on: [root, tail], on_colors: sea, kind: scales, length: 0.055, width: 0.05, lift: 0.004, density: 1.9, fade: 0.02, color: navy, color_to: sea }
  - { on: head, on_colors: sea, kind: scales, length: 0.028, width: 0.026, lift: 0.0015, density: 1.7, flow: [0, -0.3, -1], under: 0.2 }
rig:
  head: { pivot: [0, 0.74, 0.05] }
  tail: { pivot: [0, 0.24, -0.16] }
  wing_l: { pivot: [0.1, 0.57, -0.1], separate: true }
skin: soft
animations:
  flap:
    fps: 3
    poses:
      - { wing_l: { rotate: [0, 25, 12] }, wing_r: { rotate: [0, -25, -12] }, head: { rotate: [-4, 0, 0] } }
      - { wing_l: { rotate: [0, -12, -14] }, wing_r: { rotate: [0, 12, 14] }, head: { rotate: [3, 0, 0] } }
