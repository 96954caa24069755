# Written by fixtures/demo/build.py from demo-world.yaml.in; change that file, not this one.
anchors:
  map_directory: {operand: "$91:8421", opcode: 0xBF, rows: 8}
  map_headers: {operand: "$91:8425", opcode: 0xBF}
  map_metatile_sets: {operand: "$91:8429", opcode: 0xBF}
  map_tile_sets: {operand: "$91:842D", opcode: 0xBF}
  map_palette_numbers: {operand: "$91:8431", opcode: 0xBF}
  map_palettes: {operand: "$91:8435", opcode: 0xBF}
  map_extras_numbers: {operand: "$91:8439", opcode: 0xBF}
  map_extras: {operand: "$91:843D", opcode: 0xBF}
  world_zones: {operand: "$91:8441", opcode: 0xBF, rows: 3}
  world_maps: {operand: "$91:8445", opcode: 0xBC, bank: "$91:845F", rows: 2}
  sea_encounters: {operand: "$91:8448", opcode: 0xBD, bank: "$91:845F", rows: 8}

values:
  first_layer_resource: {operand: "$91:844B", opcode: 0x69}
  first_metatile_resource: {operand: "$91:844E", opcode: 0x69}
  first_tile_resource: {operand: "$91:8451", opcode: 0x69}
  zone_grid_resource: {operand: "$91:8454", opcode: 0xA2}
  cave_last_map: {operand: "$91:8459", opcode: 0xA9}
  sea_first_level: {operand: "$91:845B", opcode: 0xE9}

palette_bank: 0x91
