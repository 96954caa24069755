# The Ancient Cave's code in Lufia II (USA) and its hacks. Source: the cartridge's code, read and executed.
entries:
  seed: "$80:82E7"
  draw: "$80:82C7"
  pick: "$83:9A1C"
  pick_rolled: "$83:9A3C"
  pick_indexed: "$83:9A42"
  lineup: "$81:839F"
  floor: "$83:9E31"
  layout_done: "$83:95A0"
  music: "$80:93FE"
  unpack: "$80:8E9D"

# A routine is recognised by the MD5 of its stretches of code, with the values, tunings and pointers below zeroed.
# Each stretch ends before its second address. Together they hold all that floors were recorded to run, with the
# branches that none took, and the constants that floors read. Archipelago's variants are those of its version 0.6.2.
routines:
  generator:
    code: [["$80:8299", "$80:834C"]]
    md5: "ce101836969f89aa8e6154600f4babc2"
  pick:
    code: [["$83:9A1C", "$83:9A6B"], ["$83:9E1B", "$83:9E31"]]
    md5: "45d43549a2a027cf384ce9003e724e13"
  lineup: # With its table of dice by party size.
    code: [["$81:839F", "$81:851E"], ["$81:FB79", "$81:FBA2"], ["$81:FBC6", "$81:FBDB"], ["$85:9EA1", "$85:9EA6"]]
    md5: "6b8b723f340923fcf13bd5c5ac4b0079"
  special_chest:
    code: [["$83:90C5", "$83:9142"], ["$83:9E1B", "$83:9E31"], ["$80:BE1A", "$80:BE4D"], ["$80:E898", "$80:E8AD"]]
    md5: "29566fd970d97acdeedfa298a4fa137e"
    variants:
      archipelago: {more_code: [], without: [providence_first_floor, providence_die], md5: "91934d04d8ba8c445a447713e19b1530"}
  chests: # With its table of where the characters are in RAM.
    code:
      - ["$83:9013", "$83:90C5"]
      - ["$83:9142", "$83:91E7"]
      - ["$83:9DE4", "$83:9E31"]
      - ["$83:C652", "$83:C692"]
      - ["$85:9EBA", "$85:9EC8"]
    md5: "ac981e4c33f214a7a416d42a694f63d1"
    variants:
      # Frue Lufia v7 sends the roll for other equipment to code of its own, which takes a list of up to 255.
      long_equipment_list: {more_code: [["$E1:D820", "$E1:D867"]], md5: "45fa99c70b39fa76923c89701f37b8f6"}
      # The locked cave, the draws after a spell, the rolls for equipment, and an RTL that those borrow.
      archipelago:
        more_code: &archipelago [["$D0:9BDA", "$D0:9D7E"], ["$D0:9E1E", "$D0:9E6D"], ["$83:8DD9", "$83:8DDA"]]
        md5: "a4bc1557191a9ba15fdfa4fb4566bf72"
      archipelago_gear_variety: {more_code: *archipelago, md5: "6d1acc62dfdac933b49e0036c95c5f79"}
  layout:
    code: [["$83:91E7", "$83:95A0"], ["$83:99D3", "$83:9A1C"], ["$83:9A6B", "$83:9D46"]]
    md5: "28d6c5017b191bc31cdcda25b5709b7b"
    variants:
      archipelago: {more_code: [["$D0:9EC6", "$D0:9F11"]], md5: "d96609e13210e75acab6d06ea77a5a78"}
  tiles: # With the layers' sizes.
    code:
      - ["$83:95A0", "$83:99D3"]
      - ["$83:9D46", "$83:9D57"]
      - ["$83:9D68", "$83:9DE4"]
      - ["$83:9F3F", "$83:9F49"]
      - ["$80:BFAA", "$80:BFD9"]
      - ["$80:EBAA", "$80:ED0E"]
    md5: "9bcaa0ac2546f7c2ef04d28cbb900048"
  loader: # With the search for the map's events, and the entry which says that the cave has none.
    code:
      - ["$83:B5D3", "$83:B66E"]
      - ["$8E:B847", "$8E:B993"]
      - ["$80:CBAE", "$80:CC26"]
      - ["$80:E722", "$80:E72B"]
      - ["$80:E844", "$80:E898"]
      - ["$8F:82D0", "$8F:82D2"]
    md5: "fd5483a188077e745489bf4594e8a4a1"
  unpacking:
    code: [["$80:8E9D", "$80:9037"]]
    md5: "e52da7718d34f7f87fee059d81babe86"
  floor: # With its caller, and the line-up's.
    code: [["$83:9E31", "$83:9F3F"], ["$83:B254", "$83:B271"], ["$81:8351", "$81:839F"]]
    md5: "1cbe47202d4172decbc2834491d0ff3a"
    variants:
      archipelago: {more_code: [["$D0:9B8C", "$D0:9B97"]], md5: "931251d1cbbac6328ec50d01cd16e1c3"}

values:
  iris_chance: {at: "$83:90D5", size: 1}
  iris_count: {at: "$83:90D9", size: 1}
  providence_first_floor: {at: "$83:9126", size: 1}
  providence_die: {at: "$83:912A", size: 1}
  item_offsets_end: {at: "$83:90C1", size: 2}
  weapon_threshold: {at: "$83:9147", size: 1}
  equipment_threshold: {at: "$83:914B", size: 1}
  spell_threshold: {at: "$83:914F", size: 1}
  blue_threshold: {at: "$83:9153", size: 1}
  restorative_threshold: {at: "$83:9157", size: 1}
  spell_count: {at: "$83:9193", size: 1}
  blue_count: {at: "$83:91C9", size: 1}
  restorative_count: {at: "$83:91AE", size: 1}
  consumable_count: {at: "$83:915B", size: 1}
  healing_chance: {at: "$83:9477", size: 1}
  crowd_chance: {at: "$83:94A2", size: 1}
  final_floor: {at: "$83:9E82", size: 1}

# Another number here rules out the routine's own rules, but cannot harm what the other routines roll.
tunings:
  - {at: "$83:9A38", size: 1, usual: 6} # The entries that a floor picks from.
  - {at: "$83:904D", size: 1, usual: 60} # The floor from which any price is allowed.
  - {at: "$83:9059", size: 1, usual: 0xE8} # The price allowed for each floor, low byte,
  - {at: "$83:905E", size: 1, usual: 0x03} # and high byte.
  - {at: "$E1:D854", size: 2, usual: 0x01FF} # Frue Lufia's mask on the size of its list.
  - {at: "$83:9516", size: 1, usual: 4} # The roll for the number of enemies,
  - {at: "$83:951C", size: 1, usual: 4} # and what is added to it.
  - {at: "$83:9892", size: 2, usual: 48} # The chance of a decoration.
  - {at: "$83:9E86", size: 1, usual: 11} # The final floor's start, x
  - {at: "$83:9E8C", size: 1, usual: 46} # and y.

# Each must agree with the table's anchor.
pointers:
  cave_formations: [{at: "$83:9A43", size: 3}]
  formations:
    - {at: "$81:83A6", size: 1, from: 2, data_bank: true}
    - {at: "$81:83B3", size: 2}
    - {at: "$81:83B8", size: 2, plus: 2}
    - {at: "$81:83BD", size: 2, plus: 4}
    - {at: "$81:83C2", size: 2, plus: 6}
  monsters:
    - {at: "$81:FB82", size: 3}
    - {at: "$81:FB89", size: 3, plus: 14}
    - {at: "$81:FBD0", size: 3}
    - {at: "$81:FBD5", size: 3, plus: 15}
  sprite_sizes: [{at: "$81:FB99", size: 3}]
  items:
    - {at: "$83:9037", size: 1, from: 2, data_bank: true}
    - {at: "$83:907A", size: 2}
    - {at: "$83:9080", size: 2}
    - {at: "$83:908B", size: 2, plus: 1}
    - {at: "$83:9094", size: 2, plus: 5}
    - {at: "$83:909B", size: 2, plus: 7}
  chests: [{at: "$80:E85E", size: 3}]
  cave_iris_treasures: [{at: "$83:9104", size: 3}]
  cave_blue_chests: [{at: "$83:91CE", size: 3}, {at: "$83:91D5", size: 3, plus: 1}]
  cave_restoratives: [{at: "$83:91B9", size: 3}, {at: "$83:91C0", size: 3, plus: 1}]
  cave_consumables: [{at: "$83:9160", size: 3}, {at: "$83:9167", size: 3, plus: 1}]

data:
  themes: "$83:9F4F"
  metatiles: "$83:9F49"
  block_sets: "$83:9F59"
  graphics: "$83:9F5F"
  headers: "$83:9F73"
  palettes: "$83:9F7F"
  walls: "$93:D59B"
  blocks: "$93:D69B"
