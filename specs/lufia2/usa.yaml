# Lufia II (USA) and the hacks made from it.
title: Lufia II
game_code: ANIE
region: 1

# Source: the operand at $85:EBB2, the same in every hack below.
first_sprite_resource: 0x1B7

# Source: No-Intro, list of 2026-08-01; checked against the image.
release: {id: usa, name: Lufia II (USA), size: 2621440, md5: 6efc477d6203ed2b3b9133c1cd9e9c5d, checksum: 0xBA68}

# Source: each author's IPS patch, applied to the release above. A hack's `marks` are the CRC-32 of 64 bytes at
# offsets where it differs from all the images before it.
hacks:
  - id: fixxxer
    name: Fixxxer Deluxe
    size: 3145728
    md5: 026b649ed316448e038349e39a6fe579
    checksum: 0xBA68
    marks: {0x7C00: 0x1EDA9685, 0x27AC0: 0x9BFBF5E9, 0x63340: 0x3D1DDDE3, 0xBC940: 0x84C43295, 0x1383C0: 0x77D9A7CD}
  - id: frue
    name: Frue Lufia v7
    size: 4194304
    md5: 9877b2b1b6b0f32db434947d0b910523
    checksum: 0x2532
    marks: {0x3F40: 0xDD8518D3, 0x446C0: 0xD21B3C96, 0x89C40: 0xC4B709CC, 0x29C000: 0xBA0F09FD, 0x2DC000: 0x919D1B06}
  - id: spekkio
    name: Spekkio Lufia v7
    size: 4194304
    md5: 09fed31c26e137253d3387fe86cbce21
    checksum: 0xE520
    marks: {0x16980: 0xF9AE9750, 0x21840: 0xDAC3A31F, 0x4CF00: 0x1388A9B6, 0x67C40: 0x01C99C2C, 0xAF9C0: 0x92C9C7C4}
  - id: kureji
    name: Kureji Lufia v7
    size: 4194304
    md5: c6778625ba4dd13dac703fec8ad70cea
    checksum: 0x0C9E
    marks: {0x19F40: 0xD1EE3AF8, 0x3AD00: 0x1D41F2E4, 0x63300: 0x76B505CE, 0xA7140: 0x49657F26, 0x284DC0: 0xF1BDA075}
  - id: kureji-joke
    name: Kureji Lufia v7 (joke edition)
    size: 4194304
    md5: 971e69b568beeae465dc1c2ce6f5079c
    checksum: 0x25D6
    marks: {0x4CF00: 0xB49B6063, 0x56A00: 0x2DB3D666, 0x63380: 0x85829BC9, 0x8BD80: 0x94719D2D, 0xBF040: 0xF41E6CF6}
  - id: foomy
    name: The Wrath of Foomy
    size: 4194304
    md5: ea2f8056816136d3c9df67fa5a2d8281
    checksum: 0x0A50
    marks: {0x70CC0: 0x46CD7652, 0x249E00: 0xE342CDD6, 0x24A300: 0xC4D424E1, 0x24A800: 0xC319E8E1, 0x2808C0: 0x8ADD88ED}

# Source: the game's own readers, inspected in the release and in every hack above.
anchors:
  resources: {operand: "$80:8EAA", opcode: 0xBF, rows: 680}
  cave_formations: {operand: "$83:9A43", opcode: 0xBF, rows: 200}
  formations: {operand: "$81:83B3", opcode: 0xB9, bank: "$81:83A6", rows: 192}
  monsters: {operand: "$81:FB28", opcode: 0xBF, rows: 224} # Not the loader's own operand, which hacks leave stale.
  sprite_sizes: {operand: "$81:FB99", opcode: 0xBF, rows: 134}
  items: {operand: "$81:F29D", opcode: 0xBF, rows: 467, grows: true}
  item_names: {operand: "$81:F2C3", opcode: 0xB9, bank: "$81:F2AB"}
  spells: {operand: "$81:F451", opcode: 0xBF, rows: 40, grows: true}
  cave_blue_chests: {operand: "$83:91CE", opcode: 0xBF, rows: 41, count: "$83:91C9"}
  cave_iris_treasures: {operand: "$83:9104", opcode: 0xBF, rows: 9, count: "$83:90D9"}
  cave_restoratives: {operand: "$83:91B9", opcode: 0xBF, rows: 9, count: "$83:91AE"}
  cave_consumables: {operand: "$83:9160", opcode: 0xBF, rows: 31, count: "$83:915B"}
  attack_names: {operand: "$85:B913", opcode: 0x22, routine: {operands: [0x1C, 0x1D], opcode: 0xBC, bank: 0x0A}, rows: 138}
  script_subroutines: {operand: "$85:BDA3", opcode: 0xBF, rows: 41}
  boss_formations: {operand: "$81:82C7", opcode: 0xBF, rows: 39, grows: true}
  map_formations: {operand: "$81:837E", opcode: 0xBD, bank: "$81:8364", rows: 248}
  formation_sprites: {operand: "$83:9A4B", opcode: 0xBF, rows: 192}
  sprite_movements: {operand: "$83:A957", opcode: 0xBF, rows: 113}
  ip_attacks: {operand: "$81:F464", opcode: 0xBF, rows: 168}
  ip_effects: {operand: "$81:F46E", opcode: 0xBF, rows: 141}
  descriptions: {operand: "$85:C509", opcode: 0xBF, rows: 730}
  description_words: {operand: "$85:C58A", opcode: 0xBF, rows: 624}
  dialogue_words: {operand: "$80:9E6C", opcode: 0xBF, rows: 640}
  shops: {operand: "$82:E72A", opcode: 0xA2, bank: "$82:E72F", rows: 256}
  chests: {operand: "$8E:C36E", opcode: 0xBF, rows: 242}
  capsule_monsters: {operand: "$82:C3A3", opcode: 0xBF, rows: 35}
  capsule_attacks: {operand: "$81:F479", opcode: 0xBF, rows: 84, grows: true}
  capsule_attack_names: {operand: "$82:C3B9", opcode: 0xBF, rows: 78}
  capsule_cravings: {operand: "$82:C55B", opcode: 0xBF, rows: 16}
  characters: {operand: "$81:F95F", opcode: 0xB9, bank: "$81:EE2C", rows: 7}
  character_growth: {operand: "$81:F8B3", opcode: 0xA9, bank: "$81:EE2C", rows: 7}
  experience_seeds: {operand: "$81:FA08", opcode: 0xBD, bank: "$81:F9EB", rows: 7}
  new_game: {operand: "$81:EC8B", opcode: 0xA2, bank: "$81:EC58", rows: 1}

  # The world. A hack that has one of its own is still this game.
  map_directory: {operand: "$83:B5BB", opcode: 0xBF, rows: 242, optional: true}
  map_headers: {operand: "$83:B60D", opcode: 0xBF, optional: true}
  map_metatile_sets: {operand: "$80:EB8C", opcode: 0xBF, optional: true}
  map_tile_sets: {operand: "$80:F03C", opcode: 0xBF, optional: true}
  map_palette_numbers: {operand: "$80:F2D3", opcode: 0xBF, optional: true}
  map_palettes: {operand: "$80:F2DC", opcode: 0xBF, optional: true}
  map_extras_numbers: {operand: "$80:EB4C", opcode: 0xBF, optional: true}
  map_extras: {operand: "$80:EB54", opcode: 0xBF, optional: true}
  world_zones: {operand: "$86:9D5A", opcode: 0xBF, rows: 17, optional: true}
  # The code reads these two in its own bank, which a call within that bank names.
  world_maps: {operand: "$86:CD00", opcode: 0xBC, bank: "$86:9D3A", rows: 2, optional: true}
  sea_encounters: {operand: "$86:9CE4", opcode: 0xBD, bank: "$86:9D3A", rows: 15, optional: true}
  # Source: the loading of a map.
  map_puzzles: {operand: "$80:E86E", opcode: 0xBF, optional: true}
  # Source: the growing of a capsule monster.
  first_cravings: {operand: "$82:C54D", opcode: 0xBF, optional: true}
  # Source: the search for a Scenario item, and the loading of an actor's sprite.
  scenario_items: {operand: "$82:FB5A", opcode: 0xBF, optional: true}
  field_sprites: {operand: "$83:A9F6", opcode: 0xBF, optional: true}
