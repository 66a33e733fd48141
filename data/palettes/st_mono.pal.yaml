name: st_mono
description: Black and white
hardware: atari-st-mono
colors:
  black: "#000000"
  white: "#ffffff"
  # The same colours, under the names that the starter models use.
  teal: "#ffffff"
  wood: "#ffffff"
  brown: "#000000"
