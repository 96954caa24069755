# Where Lufia II (USA) keeps its maps and events. These anchors play no part in judging an image.
# Source: the game's own readers, inspected in the release and in every hack in usa.yaml.
anchors:
  map_directory: {operand: "$83:B5BB", opcode: 0xBF, rows: 242}
  map_headers: {operand: "$83:B60D", opcode: 0xBF}
  map_metatile_sets: {operand: "$80:EB8C", opcode: 0xBF}
  map_tile_sets: {operand: "$80:F03C", opcode: 0xBF}
  map_palette_numbers: {operand: "$80:F2D3", opcode: 0xBF}
  map_palettes: {operand: "$80:F2DC", opcode: 0xBF}
  map_extras_numbers: {operand: "$80:EB4C", opcode: 0xBF}
  map_extras: {operand: "$80:EB54", opcode: 0xBF}
  world_zones: {operand: "$86:9D5A", opcode: 0xBF, rows: 17}
  # The code reads these two in its own bank, which a call within that bank names.
  world_maps: {operand: "$86:CD00", opcode: 0xBC, bank: "$86:9D3A", rows: 2}
  sea_encounters: {operand: "$86:9CE4", opcode: 0xBD, bank: "$86:9D3A", rows: 15}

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

# Source: the search for a Scenario item, and the loading of an actor's sprite.
limits:
  scenario_items: {operand: "$82:FB5A", opcode: 0xBF}
  field_sprites: {operand: "$83:A9F6", opcode: 0xBF}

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
