# Written by fixtures/demo/build.py from demo.yaml.in; change that file, not this one.
title: ROMDELVE DEMO
game_code: DEMO
region: 1
first_sprite_resource: 3

release: {id: demo, name: romdelve demo cartridge, size: 786432, md5: "5d5705a3ad80e9888bb9b3d392deea5e", checksum: 0x6BF4}

anchors:
  resources: {operand: "$81:8092", opcode: 0xBF, rows: 11, count: "$91:8457"}
  cave_formations: {operand: "$83:9A3E", opcode: 0xBF, rows: 200}
  formations: {operand: "$81:8001", opcode: 0xBF, rows: 24}
  monsters: {operand: "$81:8006", opcode: 0xBF, rows: 24}
  sprite_sizes: {operand: "$81:800B", opcode: 0xBF, rows: 8}
  attack_names: {operand: "$81:8010", opcode: 0xBF, rows: 3}
  script_subroutines: {operand: "$81:8015", opcode: 0xBF, rows: 5}
  boss_formations: {operand: "$81:801A", opcode: 0xBF, rows: 3, grows: true}
  map_formations: {operand: "$81:801F", opcode: 0xBF, rows: 4}
  formation_sprites: {operand: "$81:8024", opcode: 0xBF, rows: 24}
  sprite_movements: {operand: "$81:8029", opcode: 0xBF, rows: 4}
  ip_attacks: {operand: "$81:802E", opcode: 0xBF, rows: 2}
  ip_effects: {operand: "$81:8033", opcode: 0xBF, rows: 2}
  descriptions: {operand: "$81:8038", opcode: 0xBF, rows: 46}
  description_words: {operand: "$81:803D", opcode: 0xBF, rows: 2}
  dialogue_words: {operand: "$81:8042", opcode: 0xBF, rows: 514}
  shops: {operand: "$81:8047", opcode: 0xBF, rows: 4}
  chests: {operand: "$81:804C", opcode: 0xBF, rows: 8}
  capsule_monsters: {operand: "$81:8051", opcode: 0xBF, rows: 2}
  capsule_attacks: {operand: "$81:8056", opcode: 0xBF, rows: 2, grows: true}
  capsule_attack_names: {operand: "$81:805B", opcode: 0xBF, rows: 3}
  capsule_cravings: {operand: "$81:8060", opcode: 0xBF, rows: 2}
  characters: {operand: "$81:8065", opcode: 0xBF, rows: 7}
  character_growth: {operand: "$81:806A", opcode: 0xBF, rows: 7}
  experience_seeds: {operand: "$81:806F", opcode: 0xBF, rows: 7}
  new_game: {operand: "$81:8074", opcode: 0xBF, rows: 1}
  items: {operand: "$81:8083", opcode: 0xBF, rows: 60, grows: true}
  item_names: {operand: "$81:8088", opcode: 0xBF}
  spells: {operand: "$81:808D", opcode: 0xBF, rows: 8, grows: true}
  cave_blue_chests: {operand: "$83:9103", opcode: 0xBF, rows: 5, count: "$83:90F2"}
  cave_iris_treasures: {operand: "$83:902D", opcode: 0xBF, rows: 9, count: "$83:901C"}
  cave_restoratives: {operand: "$83:9145", opcode: 0xBF, rows: 9, count: "$83:9128"}
  cave_consumables: {operand: "$83:90EA", opcode: 0xBF, rows: 7, count: "$83:90D9"}

  # The world. A hack that has one of its own is still this game.
  map_directory: {operand: "$91:8421", opcode: 0xBF, rows: 8, optional: true}
  map_headers: {operand: "$91:8425", opcode: 0xBF, optional: true}
  map_metatile_sets: {operand: "$91:8429", opcode: 0xBF, optional: true}
  map_tile_sets: {operand: "$91:842D", opcode: 0xBF, optional: true}
  map_palette_numbers: {operand: "$91:8431", opcode: 0xBF, optional: true}
  map_palettes: {operand: "$91:8435", opcode: 0xBF, optional: true}
  map_extras_numbers: {operand: "$91:8439", opcode: 0xBF, optional: true}
  map_extras: {operand: "$91:843D", opcode: 0xBF, optional: true}
  world_zones: {operand: "$91:8441", opcode: 0xBF, rows: 3, optional: true}
  world_maps: {operand: "$91:8445", opcode: 0xBC, bank: "$91:845F", rows: 2, optional: true}
  sea_encounters: {operand: "$91:8448", opcode: 0xBD, bank: "$91:845F", rows: 8, optional: true}
