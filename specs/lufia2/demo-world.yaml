# Written by fixtures/demo/build.py from demo-world.yaml.in; change that file, not this one.
values:
  first_layer_resource: {operand: "$91:844B", opcode: 0x69}
  first_metatile_resource: {operand: "$91:844E", opcode: 0x69}
  first_tile_resource: {operand: "$91:8451", opcode: 0x69}
  zone_grid_resource: {operand: "$91:8454", opcode: 0xA2}
  cave_last_map: {operand: "$91:8459", opcode: 0xA9}
  sea_first_level: {operand: "$91:845B", opcode: 0xE9}
  first_sky_resource: {operand: "$91:844B", opcode: 0x69} # No map has one.
  safe_steps: {operand: "$91:8462", opcode: 0xC9}
  bonus: {operand: "$91:8464", opcode: 0x69}
  threshold: {operand: "$91:8466", opcode: 0xC9}
  sea_percent: {operand: "$91:8468", opcode: 0xC9}

tracks: [23, 26]
spare_flags: [[16, 239]]

palette_bank: 0x91
