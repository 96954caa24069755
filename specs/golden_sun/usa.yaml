# Golden Sun (USA, Europe). Places are file offsets.
# Source: the gsret/goldensun disassembly (0fa7b31). No cartridge has been examined.
release: usa
name: Golden Sun (USA, Europe)
title: Golden_Sun_A
game_code: AGSE
size: 0x800000
sha1: 5c4695205413df7db52b9a184815a07783999971
tables:
  formations: {offset: 0xC5C38, rows: 380}
  exclusions: {offset: 0xC73F8, rows: 20}
  sprites: {offset: 0xC7420, rows: 172}
  enemies: {offset: 0x80EC8, rows: 165}
  elements: {offset: 0x88E38, rows: 44}
text:
  # Two pointers: the Huffman trees, and their offsets by previous character.
  trees: 0x3842C
  # Two pointers for each bank of 256 messages: their bits, and their lengths.
  banks: 0x736B8
  first_enemy_name: 0x28F
