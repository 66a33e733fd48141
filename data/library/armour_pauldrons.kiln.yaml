name: armour_pauldrons
description: steel shoulder plates, in two layers
template: true
palette: people
parts:
  - box: { at: [0.31, 1.3, 0], size: [0.2, 0.16, 0.4], rotate: [0, 0, -18] }
    id: pauldron_l
    mirror: x
    mirror_id: pauldron_r
    color: iron
    material: metal
    shell: { thickness: 0.024 }
    fit: { to: upperarm_l, gap: 0.004 }
  - box: { at: [0.27, 1.42, 0], size: [0.24, 0.24, 0.4], rotate: [0, 0, -18] }
    id: pauldron_l
    mirror: x
    mirror_id: pauldron_r
    color: steel
    material: metal
    shell: { thickness: 0.03 }
    fit: { to: upperarm_l, gap: 0.02 }
    pattern: { type: band, color: gold, at: -0.115, size: 0.045, axis: y, frame: part }
rig:
  pauldron_l: { parent: upperarm_l }
