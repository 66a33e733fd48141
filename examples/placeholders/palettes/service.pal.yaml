name: service
description: military paints
colors:
  black: "#17181a"
  iron: "#43464d"
  grey: "#858d96"
  white: "#ecece6"
  olive: "#575f35"
  sand: "#b39f73"
  concrete: "#9c978c"
  grass: "#6b7d45"
  red: "#a8322a"
  orange: "#e8762a"
  yellow: "#e6b830"
  magenta: "#ff28c8"
