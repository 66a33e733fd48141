name: armour_gauntlets
description: steel cuffs and plates over the gloves
template: true
palette: people
parts:
  - box: { at: [0.34, 0.915, 0.01], size: [0.3, 0.11, 0.3], rotate: [0, 0, 11] }
    id: gauntlet_l
    mirror: x
    mirror_id: gauntlet_r
    color: steel
    material: metal
    shell: { thickness: 0.022 }
    fit: { to: [lowerarm_l, hand_l], gap: 0.003 }
    pattern: { type: band, color: gold, at: 0.05, size: 0.04, axis: y, frame: part }
  - box: { at: [0.42, 0.825, 0.012], size: [0.13, 0.1, 0.12], round: 0.02, rotate: [0, 0, 11] }
    id: gauntlet_l
    mirror: x
    mirror_id: gauntlet_r
    color: steel
    material: metal
    shell: { thickness: 0.02 }
    fit: { to: hand_l, gap: 0.002 }
rig:
  gauntlet_l: { parent: hand_l }
