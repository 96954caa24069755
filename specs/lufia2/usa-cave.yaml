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

# A routine is recognised by the MD5 of its stretches of code, with the values and pointers below zeroed.
# Each stretch ends before its second address.
routines:
  generator:
    code: [["$80:8299", "$80:834C"]]
    md5: "ce101836969f89aa8e6154600f4babc2"
  pick: # With its two callers' calls.
    code: [["$83:9A1C", "$83:9A6B"], ["$83:9E1B", "$83:9E31"], ["$83:94F5", "$83:94F8"], ["$83:9552", "$83:9555"]]
    md5: "6f5ce037accd90c748bf08d6cc577568"
  lineup: # With its table of dice by party size.
    code: [["$81:839F", "$81:851E"], ["$81:FB79", "$81:FBA2"], ["$81:FBC6", "$81:FBDB"], ["$85:9EA1", "$85:9EA6"]]
    md5: "6b8b723f340923fcf13bd5c5ac4b0079"
  special_chest:
    code:
      - ["$83:90C5", "$83:9142"]
      - ["$83:9E1B", "$83:9E31"]
      - ["$83:9F32", "$83:9F35"]
      - ["$80:BE1A", "$80:BE4D"]
      - ["$80:E898", "$80:E8AD"]
    md5: "0815d611c828a9cf0aeef409e660d46d"
  chests: # With its table of where the characters are in RAM.
    code:
      - ["$83:9013", "$83:90CC"]
      - ["$83:9142", "$83:91E7"]
      - ["$83:9DE4", "$83:9E31"]
      - ["$83:9F32", "$83:9F35"]
      - ["$83:C652", "$83:C692"]
      - ["$85:9EBA", "$85:9EC8"]
    md5: "f01f64c46cee1ab18d208d54cc1674ba"
    variants:
      # Frue Lufia v7 sends the roll for other equipment to code of its own, which takes a list of up to 255.
      long_equipment_list: {more_code: [["$E1:D820", "$E1:D867"]], md5: "5dd72a406984cd241e06182ef2356b0a"}
  layout:
    code: [["$83:91E7", "$83:95A0"], ["$83:99D3", "$83:9A1C"], ["$83:9A6B", "$83:9D46"], ["$83:9DE4", "$83:9F3F"]]
    md5: "71179bd46bc7ef766ded8b66b029d0c1"
  tiles: # With the map loader and the decompressor.
    code:
      - ["$83:95A0", "$83:99D3"]
      - ["$83:9B44", "$83:9B62"]
      - ["$83:9CCB", "$83:9D11"]
      - ["$83:9D46", "$83:9E31"]
      - ["$83:9F35", "$83:9F49"]
      - ["$83:B5D3", "$83:B66E"]
      - ["$8E:B847", "$8E:B993"]
      - ["$80:8E9D", "$80:9037"]
      - ["$80:BFAA", "$80:BFD9"]
      - ["$80:EBAA", "$80:ED0E"]
    md5: "e1ec8fa6b9a622a309348e8c091e29b1"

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

# Each must agree with the table's anchor.
pointers:
  cave_formations: [{at: "$83:9A43", size: 3}]
  formations:
    - {at: "$81:83A6", size: 1, from: 2}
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
    - {at: "$83:9037", size: 1, from: 2}
    - {at: "$83:907A", size: 2}
    - {at: "$83:9080", size: 2}
    - {at: "$83:908B", size: 2, plus: 1}
    - {at: "$83:9094", size: 2, plus: 5}
    - {at: "$83:909B", size: 2, plus: 7}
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
