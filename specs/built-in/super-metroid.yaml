# Super Metroid. The places and layouts are those of the disassembly InsaneFirebat/sm_disassembly.
# Save this file and pass it with --spec to add tables of your own.
spec: 1
game: Super Metroid
mapping: lorom
releases:
  ntsc: {md5: 21f3e98df4780ee1c667b84e57d88675, signs: {$80:FFD9: 0}}

routines:
  random:
    description: The next random number.
    at: $80:8111
    wide: [a, index]
    inputs: [{name: seed, type: u16, at: $7E:05E5, description: "The game starts from $0061."}]
    outputs: [{name: value, type: u16, at: a}]
  unpack:
    description: Unpacks graphics, blocks, colours and rooms.
    at: $80:B119
    wide: [a, index]
    inputs:
      - {name: source, type: address, at: $7E:0047}
      - {name: target, type: address, at: $7E:004C, default: $7F:0000}
    outputs: [{name: data, type: bytes, at: $7F:0000}]

tables:
  enemies:
    parts: [{at: $A0:CEBF, rows: 138}, {at: $A0:F153, rows: 26}]
    size: 64
    free: [$B4:F4B8-$B4:FFFF]
    fields:
      - name: name
        description: What the game's debugger calls it.
        type: u16
        offset: 0x3E
        none: 0
        points_to: {base: $B4:0000, type: text, length: 10}
      - {name: health, type: u16, offset: 4}
      - {name: damage, type: u16, description: What a touch does to Samus in the Power Suit.}
      - {name: half_width, type: u16, description: "From its middle to its edge, in pixels."}
      - {name: half_height, type: u16}
      - {name: code_bank, type: u8}
      - {name: hurt_frames, type: u8, description: How long it flinches.}
      - {name: cry, type: u16, description: The sound that it makes when it is hit.}
      - {name: boss, type: u16, description: "Its number among the bosses, or 0."}
      - {name: parts, type: u16, offset: 0x14, description: How many of the room's places for enemies it takes.}
      - {name: death_animation, type: u16, offset: 0x22}
      - {name: layer, type: u8, offset: 0x39}
      - name: drops
        description: The chance of each drop, in 255ths.
        type: u16
        none: 0
        points_to:
          base: $B4:0000
          fields:
            - {name: small_energy, type: u8}
            - {name: large_energy, type: u8}
            - {name: missile, type: u8}
            - {name: nothing, type: u8}
            - {name: super_missile, type: u8}
            - {name: power_bomb, type: u8}
      - name: weaknesses
        description: >-
          Each weapon's damage in halves, so 2 is normal and 0 is none. With 128 added, ice does not freeze it.
          At 255, ice freezes it and does no damage. Null means 2 for every weapon.
        type: u16
        none: 0
        points_to:
          base: $B4:0000
          fields:
            - {name: beams, type: u8, count: 12, description: In the order of the table of beams.}
            - {name: missile, type: u8}
            - {name: super_missile, type: u8}
            - {name: bomb, type: u8}
            - {name: power_bomb, type: u8}
            - {name: speed_booster, type: u8}
            - {name: shinespark, type: u8}
            - {name: screw_attack, type: u8}
            - {name: charged_beam, type: u8}
            - {name: pseudo_screw_attack, type: u8}

  populations:
    description: The enemies of each room. A room has one list for each of its states.
    # The first list lacks the byte that follows all the others, so the table starts after it.
    at: $A1:8002
    end: $A1:EBD1
    fields:
      - name: enemies
        until: $FFFF
        fields:
          - {name: enemy, type: u16, ref: enemies, by: address}
          - {name: x, type: u16}
          - {name: y, type: u16}
          - {name: orientation, type: u16}
          - {name: properties, type: u16}
          - {name: more_properties, type: u16}
          - {name: parameters, type: u16, count: 2}
      - {name: kills_to_clear, type: u8, description: How many must die before a grey door opens.}

  beams:
    pointers: {at: $93:83C1, type: u16}
    rows: 12
    labels: [Power, Wave, Ice, Ice Wave, Spazer, Spazer Wave, Spazer Ice, Spazer Ice Wave,
             Plasma, Plasma Wave, Plasma Ice, Plasma Ice Wave]
    fields:
      - {name: damage, type: u16}
      - {name: charged_damage, type: u16, pointers: {at: $93:83D9, type: u16}}

  weapons:
    pointers: {at: $93:83F3, type: u16}
    rows: 3
    labels: [Missile, Super Missile, Power Bomb]
    fields: [{name: damage, type: u16}]

  tilesets:
    pointers: {at: $8F:E7A7, type: u16}
    rows: 29
    labels: [Upper Crateria, Red Crateria, Lower Crateria, Old Tourian, Wrecked Ship, Wrecked Ship unpowered,
             Green Brinstar, Red Brinstar, Hall of statues, Hot Norfair, Cool Norfair, Rocky Maridia, Sandy Maridia,
             Tourian, Mother Brain, Blue Ceres, White Ceres, Blue Ceres lift, White Ceres lift, Blue Ceres Ridley,
             White Ceres Ridley, Map room, Map room unpowered, Blue refill room, Yellow refill room, Save room,
             Kraid, Crocomire, Draygon]
    fields:
      - name: blocks
        description: Four words of a tilemap to each block of 16 x 16 pixels.
        type: u24
        points_to: {unpack: unpack, type: bytes}
      - {name: tiles, type: u24, points_to: {unpack: unpack, type: tiles, depth: 4, colours: colours}}
      - {name: colours, type: u24, points_to: {unpack: unpack, type: colour, count: 128}}
