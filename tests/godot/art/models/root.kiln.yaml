description: Named as the root part is
node_prefix: m_
budget: 300
parts:
  - { sphere: { at: [0, 0.2, 0], radius: 0.2 }, color: red }
  - { sphere: { at: [0, 0.45, 0], radius: 0.1 }, color: blue, id: rear_wheel }
rig:
  rear_wheel: { pivot: [0, 0.45, 0] }
animations:
  jump: { fps: 8, interpolation: step, poses: [{}, { rear_wheel: { offset: [0, 1, 0] } }] }
