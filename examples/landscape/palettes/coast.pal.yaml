name: coast
description: a northern island in late summer
colors:
  turf: "#5b8a3a"
  shore: "#c9ad72"
  lagoon: "#1f7f93"
  crag: "#6f6a6b"
  needle: "#27583a"
  larch: "#c08a2a"
  bark: "#55392a"
  heather: "#9a5aa0"
