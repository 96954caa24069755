# Yoshi's Island. The places and layouts are those of the disassembly brunovalads/yoshisisland-disassembly.
# Save this file and pass it with --spec to add tables of your own.
spec: 1
game: Yoshi's Island
mapping: superfx
releases:
  usa-1.0: {md5: cb472164c5a71ccd3739963390ec6a50, signs: {$00:FFD9: 1, $00:FFDB: 0}}

routines:
  # A level's header is a stream of bits that starts with each byte's highest. This spreads it out, a word to each value.
  level_header:
    at: $10:8B15
    inputs: [{name: source, type: address, at: $7E:0032}]
    outputs: [{name: data, type: bytes, length: 30, at: $7E:0134}]

tables:
  levels:
    description: Each room of the game. A stage is made of several.
    at: $17:F7C3
    rows: 222
    size: 6
    fields:
      - {name: objects_at, type: address}
      - {name: sprites_at, type: address}

  level_headers:
    pointers: {at: $17:F7C3, type: u24, size: 6}
    rows: 222
    fields:
      - name: header
        unpack: level_header
        fields:
          - {name: backdrop, type: u16}
          - {name: layer_1_tiles, type: u16}
          - {name: layer_1_palette, type: u16}
          - {name: layer_2_tiles, type: u16}
          - {name: layer_2_palette, type: u16}
          - {name: layer_3_tiles, type: u16}
          - {name: layer_3_palette, type: u16}
          - {name: sprite_tiles, type: u16}
          - {name: sprite_palette, type: u16}
          - {name: mode, type: u16}
          - {name: animated_tiles, type: u16}
          - {name: animated_palette, type: u16}
          - {name: scrolling, type: u16}
          - {name: music, type: u16}
          - {name: item_memory, type: u16}

  entrances:
    description: Where each stage starts.
    at: $17:F471
    rows: 56
    fields:
      - {name: level, type: u8, ref: levels}
      - {name: x, type: u8, description: In blocks of 16 pixels.}
      - {name: y, type: u8}
      - {name: opens, type: u8, description: The place on the world map that opens when the stage is cleared.}

  midway_entrances:
    description: Where Yoshi comes back after a middle ring.
    at: $17:F5DB
    end: $17:F7C3
    fields:
      - {name: level, type: u8, ref: levels}
      - {name: x, type: u8}
      - {name: y, type: u8}
      - {name: kind, type: u8, description: How he enters.}
