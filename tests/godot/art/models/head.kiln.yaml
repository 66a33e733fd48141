description: "Named as one of its parts, with \"quotes\", a \\ and\n[node name=\"x\"] in its text"
style: inked
skin: soft
origin: center
budget: 900
lod: [300]
collision: parts
parts:
  - sphere: { at: [0, 0.3, 0], radius: 0.3 }
    color: skin
    id: head
    decal: { image: decals/mark.png, at: [0, 0.3, 0.3], size: [0.2, 0.2] }
  - { cone: { at: [0, 0.7, 0], radius: 0.2, height: 0.3 }, color: blue, id: hat }
  - { sphere: { at: [0, 0.6, 0], radius: 0.08 }, color: brown, id: tuft }
rig:
  hat: { parent: head, separate: true, pivot: [0, 0.55, 0], meta: { note: "a \"b\" \\ ]" } }
  tuft: { parent: head, revealed: [hat] }
variants:
  tanned: { swap: { skin: skin_tan } }
