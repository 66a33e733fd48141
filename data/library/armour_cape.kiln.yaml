name: armour_cape
description: a red cape with a gold hem and clasps
template: true
palette: people
parts:
  # The drape hangs free, from a mantle that lies on the shoulders or their armour
  - cone: { at: [0, 0.96, -0.1], radius: 0.368, radius_top: 0.19, height: 0.78, rotate: [8, 0, 0] }
    id: cape
    color: cloth_red
    material: fabric
    scale: [1, 1, 0.72]
    shell: { thickness: 0.028 }
    folds: { count: 12, depth: 0.03, from_y: -0.3, to_y: 0.5, sharp: 0.1 }
    pattern: { type: band, color: gold, at: -0.295, size: 0.09, axis: y, frame: part }
  - box: { at: [0, 1, 0.115], size: [1, 1, 0.5], rotate: [8, 0, 0] }
    cut: cape
  - box: { at: [0, 0.533, -0.16], size: [1, 0.26, 1], rotate: [8, 0, 0] }
    cut: cape
  - box: { at: [0, 1.42, -0.1], size: [0.4, 0.24, 0.42], round: 0.08, rotate: [-14, 0, 0] }
    id: cape
    color: cloth_red
    material: fabric
    shell: { thickness: 0.025 }
    fit: { to: [chest, breastplate], gap: 0.012 }
    blend: 0.03
  - box: { at: [0, 1.25, -0.25], size: [0.4, 0.4, 0.36], round: 0.1 }
    id: cape
    color: cloth_red
    material: fabric
    shell: { thickness: 0.025 }
    fit: { to: [chest, spine, breastplate], gap: 0.004 }
    blend: 0.04
  - cylinder: { at: [0, 1.5, 0.02], radius: 0.105, height: 0.3 }
    cut: cape
    blend: 0.01
  - cylinder: { at: [0.15, 1.43, 0.1], radius: 0.03, height: 0.24, rotate: [40, 25, 0] }
    id: cape
    color: gold
    material: gold
    shell: { thickness: 0.04 }
    fit: { to: [chest, breastplate], gap: 0.012 }
    density: 3
    mirror: x
rig:
  cape: { parent: chest }
