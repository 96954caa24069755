# The code of Lufia II (USA) and its hacks that the derived values outside the cave rest on. Source: the cartridge's
# code, traced by the tests in src/games/lufia2/derivation/, with the branches that no trace took.

# The routines that each rule describes. `move_chances` is asked for only where `moves` holds.
rules:
  stats: [the loading of a monster, the sums of a fighter's stats]
  drop_chance: [the random number generator, the roll for a drop]
  levels: [the characters' growth]
  moves: [
    the random number generator, the interpreter of battle scripts, the instruction `apply`, the start of an action,
    the rules of damage, the loading of a monster, the start of a monster's turn, the instruction `show_name`,
  ]
  move_chances: [a battle script's roll]
  weaknesses: [
    the random number generator, the interpreter of battle scripts, a battle script's roll, the rules of damage,
    the loading of a monster,
  ]
  effects: [
    the random number generator, the interpreter of battle scripts, the instruction `apply`, the start of an action,
    the rules of damage, a battle script's roll, the instruction `show_name`,
  ]
  zones: [the random number generator, the choice of a random battle, the roll for a battle on foot, the decompressor]
  sea: [the random number generator, the choice of a random battle, the roll for a battle at sea]
  field_monsters: [the interpreter of event scripts, the loading of a map's header, the instruction `place_monster`]
  exits: [the loading of a map's header, the taking of an exit]
  chest_spots: [the loading of a map's header, the search for a chest]
  locks: [the interpreter of event scripts, the opening of a locked door]
  gifts: [the interpreter of event scripts, the instruction `give_item`]
  shops: [the interpreter of event scripts, the instruction `shop`]
  set_battles: [the interpreter of event scripts, the instruction `boss_battle`]
  inns: [the interpreter of event scripts, the instruction `inn`]
  lessons: [the interpreter of event scripts, the instruction `teach_spell`]

# A routine is recognised by the MD5 of its stretches of code, with the values and pointers below zeroed. Each stretch
# ends before its second address. Archipelago's variants are those of its version 0.6.2.
routines:
  the random number generator:
    code: [["$80:8299", "$80:82E7"], ["$80:832D", "$80:834C"]]
    md5: "c1724b4dfd02d4ea965cecb80cdc4920"
  the loading of a monster:
    code: [["$81:80FA", "$81:80FE"], ["$81:FC0B", "$81:FCE2"]]
    md5: "9ec377359db3be2341c82d2746719e25"
    variants:
      fixxxer:
        code: [["$81:80FA", "$81:80FE"], ["$81:FC0B", "$81:FC0F"], ["$81:FE00", "$81:FED8"]]
        md5: "bbff45006b36f47f4d6c8de5ba1f638f"
  the sums of a fighter's stats:
    code: [["$81:F4D5", "$81:F4E9"], ["$81:F4ED", "$81:F577"]]
    md5: "801669eff594608c0205697fb28027f8"
    variants:
      fixxxer:
        code: [["$81:F4D5", "$81:F4D9"], ["$81:F4ED", "$81:F577"], ["$81:FD04", "$81:FD1E"]]
        md5: "3a77f76928d62cc42bf7ab5f1c1c4d9e"
  the roll for a drop: # With its caller. Frue Lufia's rate 127 skips the second roll.
    code: [["$81:FB1A", "$81:FB79"], ["$85:D6B5", "$85:D6FA"]]
    md5: "25600180b95a11991a6df9e192bf4413"
    variants:
      frue:
        more_code: [["$E1:D900", "$E1:D912"]]
        md5: "cb9c28d8d07b782f088998d4a4244907"
  the characters' growth: # With its caller, which sets the bank.
    code: [["$81:EE2B", "$81:EE3B"], ["$81:F87F", "$81:F979"], ["$81:F9E9", "$81:FAC9"]]
    md5: "3c096521a4a55424e7344e768df01547"
  the interpreter of battle scripts: # With its lists of handlers, stats and registers.
    code: [
      ["$80:834C", "$80:8378"], ["$81:F3F4", "$81:F404"], ["$81:F414", "$81:F45E"], ["$81:FAC9", "$81:FAF5"],
      ["$85:9E47", "$85:9E71"], ["$85:9F04", "$85:9F18"], ["$85:B452", "$85:B53D"], ["$85:B550", "$85:B56E"],
      ["$85:B598", "$85:B90B"], ["$85:B91F", "$85:BEA6"], ["$85:BEBF", "$85:C07C"], ["$85:C099", "$85:C28F"],
      ["$85:C306", "$85:C4F1"], ["$85:CCCE", "$85:CCE3"], ["$85:DA71", "$85:DAC7"], ["$85:DB6D", "$85:DD19"],
      ["$97:FE26", "$97:FE46"],
    ]
    md5: "28048af23d443da66c34d457c6376469"
  a battle script's roll:
    code: [["$85:B582", "$85:B598"]]
    md5: "0a41edfbe70d4b6e7a4a1f807f564ccf"
  the instruction `apply`: # Both hacks end a script whose user has dropped out of the round.
    code: [["$85:B53D", "$85:B550"], ["$85:C28F", "$85:C306"], ["$85:CCCE", "$85:CCE3"]]
    md5: "264c447bc41427ba16c83e67488e86ae"
    variants:
      frue:
        more_code: [["$E1:DAA0", "$E1:DAC3"]]
        md5: "ffa110fbd8e75a469dc70e8fd8a26372"
      archipelago:
        more_code: [["$D0:9EA6", "$D0:9EBD"]]
        md5: "f88151f5c56b663f9f7644f3010f67b1"
  the instruction `show_name`:
    code: [["$85:9532", "$85:9578"], ["$85:B90B", "$85:B91F"]]
    md5: "9b2eaefe7048a1e286e314b5f430ebd7"
    variants:
      fixxxer:
        code: [["$85:B90B", "$85:B91F"], ["$85:F2D7", "$85:F321"]]
        md5: "7c0093123ac4da3dde5f856ea8562540"
  the start of an action: # With its list of handlers, the menu's start of an item, and the scripts of a bare blow.
    code: [
      ["$81:A832", "$81:AA73"], ["$81:AB07", "$81:AB94"], ["$81:AF7A", "$81:AFC4"], ["$81:B228", "$81:B2DB"],
      ["$81:EFB0", "$81:EFC7"], ["$81:EFFE", "$81:F015"], ["$81:F1C5", "$81:F2A9"], ["$81:F3F4", "$81:F404"],
      ["$81:F414", "$81:F476"], ["$85:CD8C", "$85:CD9B"], ["$85:EF24", "$85:EF2B"], ["$96:FFEC", "$96:FFF2"],
    ]
    md5: "df7525bc2498d95d24f43c043e8bdb84"
  the rules of damage: # With its shares for several targets, and its sines.
    code: [
      ["$80:834C", "$80:8378"], ["$81:B057", "$81:B08A"], ["$81:B2B5", "$81:B2DB"], ["$81:F1C5", "$81:F2A9"],
      ["$85:9E9B", "$85:9EA2"], ["$85:C168", "$85:C1A1"], ["$85:CD8C", "$85:CDAA"], ["$85:CE21", "$85:D711"],
      ["$85:D9F0", "$85:DA71"], ["$85:DB6D", "$85:DCA3"], ["$85:DE1E", "$85:DE2A"], ["$85:DE31", "$85:DE6C"],
      ["$97:B226", "$97:B2A8"], ["$97:FE26", "$97:FE46"],
    ]
    md5: "863754aaf27a887463c59f71713a2bbf"
  the start of a monster's turn: # With the script of a monster that has none.
    code: [
      ["$81:B1C9", "$81:B1F7"], ["$81:C5CF", "$81:C600"], ["$81:FCE2", "$81:FD00"], ["$85:9EC8", "$85:9ED4"],
      ["$85:EF20", "$85:EF24"],
    ]
    md5: "461c7751e91e5b0e72da5e5c370e369f"
  the choice of a random battle:
    code: [["$81:81F1", "$81:8207"], ["$86:9CA6", "$86:9CAB"], ["$86:9D7D", "$86:9D83"]]
    md5: "19bf98da9194af8d22e693f2689f3891"
  the roll for a battle at sea: # With the call that names its list's bank.
    code: [["$86:9CAB", "$86:9CB6"], ["$86:9CC3", "$86:9CF3"], ["$86:9D37", "$86:9D3B"]]
    md5: "7239275123e9afad770b9cc8370b851c"
  the roll for a battle on foot: # With the loading of the zones.
    code: [["$86:9CF3", "$86:9D7D"], ["$86:9E3B", "$86:9E4F"], ["$86:A52F", "$86:A583"], ["$86:CD29", "$86:CD41"]]
    md5: "c29563fa15ec5ecf2e22126e34070af4"
  the decompressor:
    code: [["$80:8E9D", "$80:9037"]]
    md5: "e52da7718d34f7f87fee059d81babe86"
  the loading of a map's header:
    code: [["$83:B5D3", "$83:B5E4"], ["$83:B5F7", "$83:B61B"]]
    md5: "44606f56de0c528c3120ca14ebc3c22b"
  the taking of an exit: # Frue Lufia holds back a party that has lost; Archipelago only notes another last map.
    code: [["$83:B747", "$83:B7E6"], ["$83:B882", "$83:B8BF"], ["$86:9E4F", "$86:9F55"]]
    md5: "15fe8f1a3a77a63050d90a9a52c09e34"
    variants:
      frue:
        more_code: [["$E1:D790", "$E1:D7BC"]]
        md5: "f99a2cd9d8ca8eab6b498b16966388b4"
      archipelago:
        more_code: [["$D0:9E9A", "$D0:9EA6"]]
        md5: "4753098a9c3988c3c2b0e8244c680cc4"
  the search for a chest:
    code: [["$83:B851", "$83:B882"], ["$8E:C065", "$8E:C0AD"]]
    md5: "c4cbe5f0cb091aee4526dba4a6a54ee9"
  the interpreter of event scripts: # With its list of handlers, and those of the instructions that jump.
    code: [
      ["$80:9D00", "$80:9D0E"], ["$80:9D2E", "$80:9D3E"], ["$80:9F10", "$80:9F37"], ["$80:A041", "$80:A06E"],
      ["$80:A074", "$80:A2B0"], ["$80:A3C6", "$80:A3DF"], ["$80:BE1E", "$80:BE4D"], ["$80:C0B7", "$80:C0DA"],
      ["$80:C102", "$80:C11C"], ["$80:C12E", "$80:C195"], ["$80:C1FD", "$80:C21A"], ["$80:CA14", "$80:CBAE"],
      ["$83:B5AD", "$83:B5D3"],
    ]
    md5: "fd42015a0180934068df64a6f85fa780"
  the opening of a locked door:
    code: [["$82:FB1F", "$82:FB94"], ["$8E:B6D4", "$8E:B72C"], ["$8E:B7CD", "$8E:B7E2"], ["$8E:D8C3", "$8E:D8E3"]]
    md5: "506f24711654339d3ae0a8257b2e6d24"
  the instruction `give_item`: # Archipelago hands over the last floor's key through its server.
    code: [
      ["$80:A414", "$80:A480"], ["$82:8028", "$82:8044"], ["$82:E746", "$82:E75D"], ["$82:E80C", "$82:E81B"],
      ["$82:E85E", "$82:E861"], ["$82:F9E8", "$82:FA57"], ["$82:FAA0", "$82:FAD0"], ["$82:FAF4", "$82:FB04"],
      ["$82:FB1F", "$82:FBA7"], ["$8E:C1C5", "$8E:C1DE"], ["$8E:D8C3", "$8E:D8E3"],
    ]
    md5: "bcc891b1795f2a227c1f7e61cf04dcf0"
    variants:
      archipelago:
        more_code: [["$D0:9887", "$D0:98BF"]]
        md5: "4b145ce17c274e5383b3a6f4c9c3d263"
  the instruction `shop`:
    code: [["$80:A32B", "$80:A345"], ["$82:D69C", "$82:D6B6"], ["$82:E729", "$82:E746"]]
    md5: "aa905dfcffc6389a1ddcba2aeaf74f04"
  the instruction `boss_battle`:
    code: [["$80:B909", "$80:B921"], ["$81:81F1", "$81:81FD"], ["$81:82BD", "$81:82CA"], ["$83:845B", "$83:8478"]]
    md5: "95bf533317a84418a4a821a2d0efce0d"
  the instruction `place_monster`:
    code: [
      ["$80:BC55", "$80:BCBC"], ["$80:BF92", "$80:BFD9"], ["$80:C01D", "$80:C05C"], ["$80:C1A7", "$80:C1C3"],
      ["$81:8351", "$81:839F"], ["$84:82D5", "$84:82E7"],
    ]
    md5: "a74b9b942d1df5d5b3a1e1a59cb54d5c"
  the instruction `inn`: # As far as a party that has the gold.
    code: [["$80:A2E1", "$80:A32B"], ["$80:BF43", "$80:BF5D"], ["$80:BF6D", "$80:BF6F"]]
    md5: "b6f6cca67a45cf7fd298a3decef5852a"
  the instruction `teach_spell`:
    code: [
      ["$80:A489", "$80:A49D"], ["$81:F414", "$81:F45E"], ["$82:FD3D", "$82:FD81"], ["$85:9EBA", "$85:9EC8"],
      ["$8E:D8BB", "$8E:D8C3"],
    ]
    md5: "85f7cb70803896f5673876baa094f792"

# Operands that are read from the image.
values:
  - {at: "$86:9CD3", size: 1} # The level from which the sea changes.
  - {at: "$86:CD2F", size: 2} # The resource that holds the zones.

# Each must agree with the table's anchor. They include every operand in this code that usa-room.yaml rewrites.
pointers:
  attack_names: [
    {at: "$85:953C", size: 1, from: 2, data_bank: true}, {at: "$85:954E", size: 2}, {at: "$85:F2E1", size: 1, from: 2},
    {at: "$85:F2F4", size: 2},
  ]
  boss_formations: [{at: "$81:82C7", size: 3}]
  character_growth: [
    {at: "$81:F8B3", size: 2}, {at: "$81:F9EB", size: 1, from: 2, data_bank: true}, {at: "$81:FA00", size: 2, plus: 7},
  ]
  characters: [{at: "$81:EE2C", size: 1, from: 2, data_bank: true}, {at: "$81:F95F", size: 2}]
  chests: [{at: "$8E:C096", size: 3}]
  experience_seeds: [{at: "$81:FA08", size: 2}]
  ip_attacks: [{at: "$81:AB2B", size: 1, from: 2, data_bank: true}, {at: "$81:F464", size: 3}]
  ip_effects: [
    {at: "$81:AB5A", size: 1, from: 2, data_bank: true}, {at: "$81:F46E", size: 3}, {at: "$81:F473", size: 2},
  ]
  items: [
    {at: "$81:A8F3", size: 1, from: 2, data_bank: true}, {at: "$81:A954", size: 1, from: 2, data_bank: true},
    {at: "$81:AA5E", size: 1, from: 2, data_bank: true}, {at: "$81:EFBC", size: 1, from: 2, data_bank: true},
    {at: "$81:F00A", size: 1, from: 2, data_bank: true}, {at: "$81:F1DC", size: 1, from: 2, data_bank: true},
    {at: "$81:F29D", size: 3}, {at: "$81:F2A2", size: 2}, {at: "$85:DA53", size: 1, from: 2, data_bank: true},
  ]
  map_formations: [
    {at: "$81:8364", size: 1, from: 2, data_bank: true}, {at: "$81:837E", size: 2}, {at: "$81:8387", size: 2},
  ]
  map_headers: [
    {at: "$83:B602", size: 3, plus: 2}, {at: "$83:B60D", size: 3}, {at: "$86:9F45", size: 3, plus: 2},
    {at: "$86:9F4F", size: 3},
  ]
  monsters: [
    {at: "$81:B1E4", size: 1, from: 2}, {at: "$81:FB28", size: 3}, {at: "$81:FB33", size: 3},
    {at: "$81:FB40", size: 3}, {at: "$81:FC1A", size: 1, from: 2, data_bank: true}, {at: "$81:FC32", size: 2},
    {at: "$81:FC36", size: 2}, {at: "$81:FCEE", size: 1, from: 2}, {at: "$81:FCF4", size: 2},
    {at: "$81:FCF8", size: 2}, {at: "$81:FE0F", size: 1, from: 2}, {at: "$81:FE28", size: 2},
    {at: "$81:FE2C", size: 2},
  ]
  script_subroutines: [{at: "$85:BD9A", size: 1, from: 2}, {at: "$85:BDA3", size: 3}, {at: "$85:BDA8", size: 2}]
  sea_encounters: [{at: "$86:9CE4", size: 2}]
  shops: [{at: "$82:E72A", size: 2}, {at: "$82:E72F", size: 1, from: 2}, {at: "$82:E73F", size: 2}]
  spells: [
    {at: "$81:A9CB", size: 1, from: 2}, {at: "$81:AFB4", size: 1, from: 2},
    {at: "$81:F3FC", size: 1, from: 2, data_bank: true}, {at: "$81:F416", size: 1, from: 2, data_bank: true},
    {at: "$81:F451", size: 3}, {at: "$81:F456", size: 2},
  ]
  world_zones: [{at: "$86:9D23", size: 3, plus: 1}, {at: "$86:9D3F", size: 3, plus: 1}, {at: "$86:9D5A", size: 3}]
