extends: ball
params: { r: 0.2, n: 3 }
parts:
  - repeat: n
    parts:
      - &bead { color: blue, sphere: { at: ["max(r, 0.1) * sin(i * 30)", -(r + 1) / 2, 0], radius: r / 4 } }
  - { <<: *bead, sphere: { radius: 0.3 } }
