name: armour_breastplate
description: a steel breastplate and backplate
template: true
palette: people
parts:
  - box: { at: [0, 1.22, 0], size: [1, 0.42, 1] }
    id: breastplate
    color: steel
    material: metal
    shell: { thickness: 0.03 }
    fit: { to: [chest, spine], gap: 0.018 }
    density: 1.6
    pattern: { type: band, color: iron, at: 1.015, size: 0.05, axis: y }
  # Holes for the neck and the arms
  - ellipsoid: { at: [0, 1.46, 0.02], radii: [0.155, 0.115, 0.19] }
    cut: breastplate
    blend: 0.01
  - ellipsoid: { at: [0.3, 1.31, 0], radii: [0.15, 0.19, 0.135] }
    cut: breastplate
    blend: 0.01
    mirror: x
rig:
  breastplate: { parent: chest }
