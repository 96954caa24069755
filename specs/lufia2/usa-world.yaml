# What Lufia II (USA) and its hacks need for their maps and events, besides the anchors in usa.yaml.
# Source: the game's own readers.
# Operands that hold a number.
values:
  first_layer_resource: {operand: "$80:EB25", opcode: 0x69}
  first_metatile_resource: {operand: "$80:EB94", opcode: 0x69}
  first_tile_resource: {operand: "$80:F044", opcode: 0x69}
  zone_grid_resource: {operand: "$86:CD2F", opcode: 0xA2}
  cave_last_map: {operand: "$83:9E98", opcode: 0xA9}
  sea_first_level: {operand: "$86:9CD3", opcode: 0xE9}
  first_sky_resource: {operand: "$80:EB6A", opcode: 0x69}
  safe_steps: {operand: "$86:9C88", opcode: 0xC9}
  bonus: {operand: "$86:9C92", opcode: 0x69}
  threshold: {operand: "$86:9C9C", opcode: 0xC9}
  sea_percent: {operand: "$86:9CC0", opcode: 0xC9}

tracks: [0, 62]

# Source: a search of the code for each flag that no script names. Those from 240 are cleared when a map loads.
spare_flags: [[17, 20], [61, 61], [82, 82], [118, 118], [122, 122], [165, 165], [189, 189], [220, 239]]

# Source: the block move at $80:F351.
palette_bank: 0x9B

# These names are written out when the bytes that they copy change, and keep their labels.
# Source: each copy, read with the 13th bit that its source has lost.
meant_names:
  3y Castle B1: Gratze Castle B1
  3y Castle B2: Gratze Castle B2
  3y Castle B3: Gratze Castle B3
  3y Castle B4: Gratze Castle B4
  3y Kingdom: Gratze Kingdom
  "<": Narvick
  Ue MoVT Cave: Capsule Monsters` Cave
