description: A spark.
budget: 24
origin: center
parts:
  - sphere: { at: [0, 0.03, 0], radius: 0.03 }
    color: spark
    material: glow
