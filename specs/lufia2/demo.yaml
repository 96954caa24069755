# Written by fixtures/demo/build.py from demo.yaml.in; change that file, not this one.
title: ROMDELVE DEMO
game_code: DEMO
region: 1
first_sprite_resource: 3

release: {id: demo, name: romdelve demo cartridge, size: 786432, md5: "cf4b830ec4d3728aa7d02aaebea46729", checksum: 0xE7C2}

anchors:
  resources: {operand: "$81:801F", opcode: 0xBF, rows: 11}
  cave_formations: {operand: "$83:9A3E", opcode: 0xBF, rows: 200}
  formations: {operand: "$81:8001", opcode: 0xBF, rows: 24}
  monsters: {operand: "$81:8006", opcode: 0xBF, rows: 24}
  sprite_sizes: {operand: "$81:800B", opcode: 0xBF, rows: 8}
  items: {operand: "$81:8010", opcode: 0xBF, rows: 60}
  item_names: {operand: "$81:8015", opcode: 0xBF, rows: 60}
  spells: {operand: "$81:801A", opcode: 0xBF, rows: 8}
  cave_blue_chests: {operand: "$83:9103", opcode: 0xBF, rows: 5, count: "$83:90F2"}
  cave_iris_treasures: {operand: "$83:902D", opcode: 0xBF, rows: 9, count: "$83:901C"}
  cave_restoratives: {operand: "$83:9145", opcode: 0xBF, rows: 9, count: "$83:9128"}
  cave_consumables: {operand: "$83:90EA", opcode: 0xBF, rows: 7, count: "$83:90D9"}
