# Written by fixtures/demo/build.py from demo.yaml.in; change that file, not this one.
title: ROMDELVE DEMO
game_code: DEMO
region: 1

release: {id: demo, name: romdelve demo cartridge, size: 786432, md5: "ff9b377810306ea69cf5174229ca3040", checksum: 0x2685}

anchors:
  cave_formations: {operand: "$83:9A1D", opcode: 0xBF, rows: 200}
