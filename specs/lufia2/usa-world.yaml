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
