extends: figure
animations_only: true
animations:
  walk: { cycle: { type: walk }, events: { step: 0.25 } }
