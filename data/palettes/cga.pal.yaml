name: cga
description: The bright cyan and magenta mode
hardware: cga
colors:
  black: "#000000"
  cyan: "#55ffff"
  magenta: "#ff55ff"
  white: "#ffffff"
  # The same colours, under the names that the starter models use.
  teal: "#55ffff"
  wood: "#ff55ff"
  brown: "#55ffff"
