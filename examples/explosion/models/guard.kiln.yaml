description: A guard whose helmet can be knocked off.
extends: [body_slim, head_young, helmet_kettle]
rig:
  hair: { parent: head, revealed: [helmet], fold: true }
animations:
  walk: { cycle: { type: walk } }
  idle: { cycle: { type: idle } }
