# Super Mario World. The places and layouts are those of the disassembly IsoFrieze/SMWDisX.
# Save this file and pass it with --spec to add tables of your own.
spec: 1
game: Super Mario World
mapping: lorom

# The signs are the header's region and version. The arcade release has Japan's, and is told by an unused vector.
releases:
  usa:
    md5: cdd3c8c37322978ca8669b34bc89c804
    signs: {$00:FFD9: 1}
  japan:
    md5: 4e4f8f4cfdaabffdde20c8053202d4f0
    signs: {$00:FFD9: 0, $00:FFE0: $FF}
    moved: {$01:ACF9: $01:ACFC, $00:BA28: $00:B9C9, $00:B0A0: $00:B040}
    lacks: [messages]
  europe-1.0:
    md5: 4f17a1a17a098d0a5312703b55ad134b
    signs: {$00:FFD9: 2, $00:FFDB: 0}
    moved: {$00:BA28: $00:BA3B, $00:B0A0: $00:B0B3}
  europe-1.1:
    md5: 7bb0487eacdb78d6635e89d797e5ab74
    signs: {$00:FFD9: 2, $00:FFDB: 1}
    moved: {$01:ACF9: $01:AD05, $00:BA28: $00:BA3C, $00:B0A0: $00:B0B3, $05:84D7: $05:84FC}
  arcade:
    md5: a5c6e868467ac0d5192373ff0372ee44
    signs: {$00:FFD9: 0, $00:FFE0: 0}
    moved: {$00:BA28: $00:BA38, $00:B0A0: $00:B0B0}

routines:
  random:
    description: The next random number.
    at: $01:ACF9
    inputs: [{name: seed, type: u16, at: $7E:148B}]
    outputs: [{name: value, type: u8, at: a}]
  graphics:
    description: Unpacks one file of tiles.
    at: $00:BA28
    inputs: [{name: id, type: u8, at: y}]
    outputs: [{name: data, type: bytes, at: $7E:AD00}]

tables:
  sprites:
    description: What each kind of sprite starts with. The game keeps it in six arrays of packed bytes.
    rows: 201
    fields:
      - name: contact
        at: $07:F26C
        fields:
          - {name: box_against_blocks, type: u8, offset: 0, bits: 0-3}
          - {name: can_be_jumped_on, type: u8, offset: 0, bits: 4}
          - {name: dies_when_jumped_on, type: u8, offset: 0, bits: 5}
          - {name: hops_into_shells, type: u8, offset: 0, bits: 6}
          - {name: vanishes_in_smoke, type: u8, offset: 0, bits: 7}
      - name: body
        at: $07:F335
        fields:
          - {name: box_against_sprites, type: u8, offset: 0, bits: 0-5}
          - {name: dies_as_a_shell, type: u8, offset: 0, bits: 6}
          - {name: falls_straight_when_killed, type: u8, offset: 0, bits: 7}
      - name: look
        at: $07:F3FE
        fields:
          - {name: tile_page, type: u8, offset: 0, bits: 0}
          - {name: palette, type: u8, offset: 0, bits: 1-3}
          - {name: survives_fireballs, type: u8, offset: 0, bits: 4}
          - {name: survives_the_cape, type: u8, offset: 0, bits: 5}
          - {name: makes_no_splash, type: u8, offset: 0, bits: 6}
          - {name: ignores_layer_2, type: u8, offset: 0, bits: 7}
      - name: with_mario
        at: $07:F4C7
        type: flags
        names: [keeps_its_box_when_killed, invincible, runs_off_screen, no_shell_when_stunned, cannot_be_kicked,
                checks_every_frame, gives_a_power_up_when_eaten, has_its_own_contact]
      - name: with_others
        at: $07:F590
        type: flags
        names: [inedible, stays_in_yoshis_mouth, sinks_into_the_ground, ignores_sprites, keeps_its_direction,
                no_coin_at_the_goal, spawns_a_sprite, ignores_blocks]
      - name: extras
        at: $07:F659
        type: flags
        names: [passable_from_below, survives_the_goal, survives_slides, takes_five_fireballs, can_be_hit_rising,
                dies_two_tiles_high, no_silver_coin, never_sticks_in_walls]

  levels:
    description: The five bytes with which each level's objects start. Unused levels share one header.
    pointers: {at: $05:E000, type: u24}
    rows: 512
    fields:
      - {name: screens, type: u8, offset: 0, bits: 0-4, plus: 1}
      - {name: background_palette, type: u8, offset: 0, bits: 5-7}
      - {name: mode, type: u8, offset: 1, bits: 0-4}
      - {name: backdrop, type: u8, offset: 1, bits: 5-7, ref: backdrops}
      - {name: sprite_tiles, type: u8, offset: 2, bits: 0-3}
      - name: music
        type: u8
        offset: 2
        bits: 4-6
        values: [ground, underground, athletic, castle, ghost house, water, boss, bonus]
      - {name: layer_3_in_front, type: u8, offset: 2, bits: 7}
      - {name: foreground_palette, type: u8, offset: 3, bits: 0-2}
      - {name: sprite_palette, type: u8, offset: 3, bits: 3-5}
      - {name: time_limit, type: u8, offset: 3, bits: 6-7, ref: time_limits}
      - {name: tileset, type: u8, offset: 4, bits: 0-3}
      - {name: vertical_scrolling, type: u8, offset: 4, bits: 4-5}
      - {name: item_memory, type: u8, offset: 4, bits: 6-7}
      - name: sprite_header
        pointers: {at: $05:EC00, type: u16, base: $07:0000}
        fields:
          - {name: memory, type: u8, offset: 0, bits: 0-5}
          - {name: buoyancy, type: u8, offset: 0, bits: 6-7}

  time_limits:
    at: $05:84D7
    rows: 4
    fields: [{name: hundreds, type: u8, description: The first digit of the time. 0 means no limit.}]

  backdrops:
    at: $00:B0A0
    rows: 8
    fields: [{name: colour, type: colour}]

  messages:
    pointers: {at: $05:A5A7, type: u16, base: $05:A5D9}
    rows: 25
    free: [$05:DC46-$05:DFFF, $05:D665-$05:D707]  # Only the USA release has plain filler in the first.
    characters: {$00: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ!.-,? ', $40: 'abcdefghijklmnopqrstuvwxyz#()''', $64: '12345670'}
    fields: [{name: text, type: text, lines: 8, width: 18}]

  graphics:
    description: The files of tiles. File 39 is for Mode 7, and is not drawn.
    rows: 50
    fields:
      - {name: tiles, unpack: graphics, type: tiles, depth: 3, when: {id: [0-38, 44-46, 48-49]}}
      - {name: layer_3_tiles, unpack: graphics, type: tiles, depth: 2, when: {id: [40-43, 47]}}
