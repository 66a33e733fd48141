class: prop
parts:
  - sphere: { at: [0, 0.5, 0], radius: 0.5 }
    color: grey
