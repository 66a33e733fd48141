class: vehicle
budget: 6000
$LOD
texture_size: $TEXELS
# The nose points along +z, and +x is the pilot's left. Everything is written with its channel at 0: gear up.
params:
  # The wing, from above: how far out its tip is, and the z of its four corners.
$PLANFORM
  root_x: ~0.6
  reach: span - root_x
  sweep: tip_back - root_back
parts:
  - loft: # the fuselage
      smooth: true
      sections:
        - { at: [0, ~-0.15, ~7.5], size: [0, 0] }
        - { at: [0, ~-0.08, ~6], size: [~0.85, ~0.8] }
        - { at: [0, 0, ~4], size: [~1.25, ~1.4], square: 0.2 }
        - { at: [0, ~0.1, ~1], size: [~1.6, ~1.65], square: 0.25 }
        - { at: [0, ~0.05, ~-3.5], size: [~1.7, ~1.5], square: 0.25 }
        - { at: [0, 0, ~-6.7], size: [~1.15, ~1.15] }
    pattern: { type: band, axis: z, at: ~6.9, size: ~1.5, color: iron }
    color: grey
    hard: true
  - loft: # the intakes
      sections:
        - { at: [~0.95, ~-0.25, ~2.9], size: [~0.6, ~0.8], square: 0.6 }
        - { at: [~0.85, ~-0.27, ~0.8], size: [~0.95, ~0.95], square: 0.6 }
        - { at: [~0.8, ~-0.27, ~-1.6], size: [~0.9, ~0.95], square: 0.6 }
        - { at: [~0.45, ~-0.1, ~-4.6], size: [~0.4, ~0.5], square: 0.6 }
      sides: 8
    mirror: x
    color: grey
  - { box: { at: [~0.98, ~-0.25, ~2.9], size: [~0.34, ~0.54, ~0.7] }, mirror: x, cut: [root], color: black, hard: true }
  - loft: # the wings
      axis: x
      profile: airfoil
      sections:
        - { at: [root_x, 0, (root_front + root_back) / 2], size: [~0.32, root_front - root_back] }
        - { at: [span, 0, (tip_front + tip_back) / 2], size: [~0.09, tip_front - tip_back] }
    mirror: x
    color: grey
    hard: true
  - loft: # the fin
      axis: y
      profile: airfoil
      sections:
        - { at: [0, ~0.4, ~-4.4], size: [~0.24, ~3.4] }
        - { at: [0, ~3.1, ~-6.2], size: [~0.08, ~1] }
    pattern: { type: band, axis: y, at: ~2.75, size: ~0.3, color: red }
    color: grey
    hard: true
  - { loft: { sections: [{ at: [0, 0, ~-6.6], size: [~1.08, ~1.08] }, { at: [0, 0, ~-7.5], size: [~0.86, ~0.86] }] }, color: iron, material: metal, hard: true }
  - { loft: { sections: [{ at: [0, 0, ~-6.9], size: [~0.6, ~0.6] }, { at: [0, 0, ~-7.6], size: [~0.76, ~0.76] }] }, cut: [root], color: black, hard: true }

  # The cockpit.
  - { box: { at: [0, ~0.8, ~3.6], size: [~0.56, ~0.9, ~1.5] }, cut: [root], color: iron, hard: true }
  - { box: { at: [0, ~0.6, ~4.25], size: [~0.5, ~0.4, ~0.14] }, id: panel, color: black, hard: true }
  - { box: { at: [0, ~0.7, ~3.05], size: [~0.36, ~0.7, ~0.16], rotate: [-12, 0, 0] }, id: panel, color: black, hard: true }
  - loft:
      smooth: true
      sections:
        - { at: [0, ~0.42, ~5.3], size: [~0.2, ~0.1] }
        - { at: [0, ~0.75, ~3.7], size: [~0.86, ~1] }
        - { at: [0, ~0.8, ~1.7], size: [~0.3, ~0.2] }
    id: canopy
    color: sky
    material: clear
    hard: true

  # The control surfaces.
  - loft:
      axis: x
      profile: airfoil
      sections:
        - { at: [root_x + 0.16 * reach, 0, root_back + 0.16 * sweep - ~0.15], size: [~0.1, ~0.9] }
        - { at: [root_x + 0.55 * reach, 0, root_back + 0.55 * sweep - ~0.12], size: [~0.08, ~0.7] }
    id: flap_l
    mirror_id: flap_r
    mirror: x
    color: stone_dark
    hard: true
  - loft:
      axis: x
      profile: airfoil
      sections:
        - { at: [root_x + 0.57 * reach, 0, root_back + 0.57 * sweep - ~0.12], size: [~0.08, ~0.7] }
        - { at: [root_x + 0.97 * reach, 0, root_back + 0.97 * sweep - ~0.1], size: [~0.05, ~0.45] }
    id: aileron_l
    mirror_id: aileron_r
    mirror: x
    color: stone_dark
    hard: true
  - loft:
      axis: x
      profile: airfoil
      sections:
        - { at: [~0.5, ~-0.1, ~-5.6], size: [~0.16, ~2] }
        - { at: [~2.7, ~-0.25, ~-6.75], size: [~0.05, ~0.7] }
    id: elevator
    mirror: x
    color: grey
    hard: true
  - loft:
      axis: y
      profile: airfoil
      sections:
        - { at: [0, ~0.75, ~-6.3], size: [~0.1, ~0.8] }
        - { at: [0, ~2.9, ~-6.75], size: [~0.05, ~0.5] }
    id: rudder
    color: stone_dark
    hard: true

  # The gear, stowed, and its doors.
  - { box: { at: [0, ~-0.33, ~3.6], size: [~0.1, ~0.1, ~1.4] }, id: gear_nose, color: white, material: metal, hard: true }
  - { cylinder: { at: [0, ~-0.33, ~2.9], radius: ~0.27, height: ~0.2, rotate: [0, 0, 90] }, id: gear_nose, color: black, material: rubber, hard: true }
  - { box: { at: [~0.8, ~-0.3, ~-0.65], size: [~0.13, ~0.13, ~1.5] }, id: gear_l, mirror_id: gear_r, mirror: x, color: white, material: metal, hard: true }
  - { cylinder: { at: [~0.8, ~-0.3, ~0.05], radius: ~0.34, height: ~0.26, rotate: [0, 0, 90] }, id: gear_l, mirror_id: gear_r, mirror: x, color: black, material: rubber, hard: true }
  - { box: { at: [0, ~-0.71, ~3.3], size: [~0.4, ~0.04, ~1.5] }, id: door_nose, color: stone_dark, hard: true }
  - { box: { at: [~0.8, ~-0.74, ~-0.45], size: [~0.5, ~0.04, ~1.9] }, id: door_l, mirror_id: door_r, mirror: x, color: stone_dark, hard: true }
rig:
  root:
    pivot: [0, 0, 0]
    sockets:
      hardpoint_l: [root_x + reach / 2, ~-0.15, (root_front + tip_back) / 2]
      hardpoint_r: [-root_x - reach / 2, ~-0.15, (root_front + tip_back) / 2]
  panel: { separate: true }
  canopy: { separate: true, pivot: [0, ~0.85, ~1.8] }
  flap_l: { separate: true, pivot: [root_x, 0, root_back + ~0.15] }
  aileron_l: { separate: true, pivot: [root_x, 0, root_back + ~0.12] }
  elevator: { separate: true, pivot: [0, ~-0.1, ~-5.7] }
  rudder: { separate: true, pivot: [0, ~0.75, ~-6] }
  gear_nose: { separate: true, pivot: [0, ~-0.33, ~4.3] }
  gear_l: { separate: true, pivot: [~0.8, ~-0.3, ~-1.35] }
  door_nose: { separate: true, pivot: [~0.2, ~-0.71, ~3.3] }
  door_l: { separate: true, pivot: [~0.55, ~-0.74, ~-0.45] }
channels:
  gear:
    stops:
      0.25: # the doors open before the legs move
        door_nose: { rotate: [0, 0, 90] }
        door_l: { rotate: [0, 0, -90] }
        door_r: { rotate: [0, 0, 90] }
        gear_nose: {}
        gear_l: {}
        gear_r: {}
      1:
        gear_nose: { rotate: [-90, 0, 0] }
        gear_l: { rotate: [90, 0, 16] }
        gear_r: { rotate: [90, 0, -16] }
  canopy:
    stops: { 1: { canopy: { rotate: [-35, 0, 0] } } }
  flaps:
    stops:
      1: { flap_l: { axis: [reach, 0, sweep], angle: -35 }, flap_r: { axis: [reach, 0, -sweep], angle: -35 } }
  aileron:
    range: -1..1
    stops:
      -1: { aileron_l: { axis: [reach, 0, sweep], angle: 20 }, aileron_r: { axis: [reach, 0, -sweep], angle: -20 } }
      1: { aileron_l: { axis: [reach, 0, sweep], angle: -20 }, aileron_r: { axis: [reach, 0, -sweep], angle: 20 } }
  elevator:
    range: -1..1
    stops: { -1: { elevator: { rotate: [-15, 0, 0] } }, 1: { elevator: { rotate: [25, 0, 0] } } }
  rudder:
    range: -1..1
    stops:
      -1: { rudder: { axis: [0, 4, -1], angle: -25 } }
      1: { rudder: { axis: [0, 4, -1], angle: 25 } }
damage: { hits: 7, seed: $SEED, size: ~0.9, ids: [root] }
cockpit: { eye: [0, ~1, ~3.35], ids: [panel] }
