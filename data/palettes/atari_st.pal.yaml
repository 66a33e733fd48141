name: atari_st
description: Sixteen colours of three bits a channel
hardware: atari-st
colors:
  black: "#000000"
  iron: "#494949"
  grey: "#929292"
  white: "#ffffff"
  crimson: "#922424"
  red: "#db4924"
  gold: "#ffdb49"
  skin: "#ffb692"
  wood: "#b66d24"
  brown: "#6d4924"
  leaf: "#246d24"
  green: "#6db649"
  teal: "#24b6b6"
  navy: "#24246d"
  blue: "#246ddb"
  sky: "#b6dbff"
ramps:
  greys: [black, iron, grey, white]
  reds: [crimson, red]
  greens: [leaf, green]
  blues: [navy, blue]
