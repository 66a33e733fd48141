effect:
  emit: [{ model: ball, count: 5, life: [1, 1.5], burst: [1, 3], gravity: 9.8, scale: { 0.8: 1, 1: 0 } }]
