# Written by fixtures/demo/build.py from demo.yaml.in; change that file, not this one.
title: ROMDELVE DEMO
game_code: DEMO
region: 1
first_sprite_resource: 3

release: {id: demo, name: romdelve demo cartridge, size: 786432, md5: "7fe03c34c1d9d118aafb348602b182a3", checksum: 0xEE77}

anchors:
  resources: {operand: "$81:8001", opcode: 0xBF, rows: 11}
  cave_formations: {operand: "$83:9A1D", opcode: 0xBF, rows: 200}
