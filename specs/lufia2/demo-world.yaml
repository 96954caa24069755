# Written by fixtures/demo/build.py from demo-world.yaml.in; change that file, not this one.
values:
  first_layer_resource: {operand: "$91:844B", opcode: 0x69}
  first_metatile_resource: {operand: "$91:844E", opcode: 0x69}
  first_tile_resource: {operand: "$91:8451", opcode: 0x69}
  zone_grid_resource: {operand: "$91:8454", opcode: 0xA2}
  cave_last_map: {operand: "$91:8459", opcode: 0xA9}
  sea_first_level: {operand: "$91:845B", opcode: 0xE9}

palette_bank: 0x91
