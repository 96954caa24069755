# Written by fixtures/demo/build.py from demo.yaml.in; change that file, not this one.
title: ROMDELVE DEMO
game_code: DEMO
region: 1
first_sprite_resource: 3

release: {id: demo, name: romdelve demo cartridge, size: 786432, md5: "1bf6f3170da674eb9c9ecf7e386074e8", checksum: 0x2256}

anchors:
  resources: {operand: "$81:803B", opcode: 0xBF, rows: 11}
  cave_formations: {operand: "$83:9A1D", opcode: 0xBF, rows: 200}
  formations: {operand: "$81:8001", opcode: 0xBF, rows: 24}
  monsters: {operand: "$81:8006", opcode: 0xBF, rows: 24}
  sprite_sizes: {operand: "$81:800B", opcode: 0xBF, rows: 8}
  items: {operand: "$81:8010", opcode: 0xBF, rows: 60}
  item_names: {operand: "$81:8015", opcode: 0xBF, rows: 60}
  spells: {operand: "$81:801A", opcode: 0xBF, rows: 8}
  cave_blue_chests: {operand: "$81:8021", opcode: 0xBF, rows: 5, count: "$81:801F"}
  cave_iris_treasures: {operand: "$81:8028", opcode: 0xBF, rows: 9, count: "$81:8026"}
  cave_restoratives: {operand: "$81:802F", opcode: 0xBF, rows: 9, count: "$81:802D"}
  cave_consumables: {operand: "$81:8036", opcode: 0xBF, rows: 7, count: "$81:8034"}
