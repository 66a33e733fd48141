name: sergeant
class: character
extends: [body_stocky, head_bearded, helmet_nasal, armour_cape]
variants: { blue: { swap: { cloth_red: cloth_blue, lip: lip, hair_red: hair_red } } }
animations:
  walk: { import: imports/Rig_Medium_MovementBasic.glb, clip: Walking_A }
  death: { import: imports/Rig_Medium_General.glb, clip: Death_A, loop: false }
