name: pointillist
description: Unmixed paints, with no black
colors:
  indigo: "#33356e"
  violet: "#7a5aa6"
  lilac: "#bfa8dc"
  cobalt: "#3f6fc4"
  sky: "#9cc4ec"
  teal: "#4fb3ae"
  pine: "#35735a"
  green: "#7dbb66"
  lime: "#cfe08a"
  yellow: "#f7db6a"
  orange: "#f0a055"
  vermilion: "#e05a47"
  sienna: "#9c5f48"
  rose: "#f2a9b4"
  mist: "#dbe6ee"
  cream: "#fbf4e2"
