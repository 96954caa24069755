# Written by fixtures/demo/build.py from demo-cave.yaml.in; change that file, not this one.
entries:
  seed: "$80:8200"
  draw: "$80:826A"
  pick: "$83:9A1C"
  pick_rolled: "$83:9A2B"
  pick_indexed: "$83:9A3D"
  lineup: "$82:8000"
  floor: "$83:9E31"
  layout_done: "$83:9EAB"

# The layout and its drawing are the demo's own, so they count as part of `floor`.
routines:
  generator: {code: [["$80:8200", "$80:829E"]], md5: "b84e1f4c67655d168facd33f1ebbe5d9"}
  pick: {code: [["$83:9A1C", "$83:9A66"]], md5: "531b25b0c3edf8c14ffd1f77e422e3b4"}
  lineup: {code: [["$82:8000", "$82:818E"]], md5: "b3a02f6d57feb75783e64d6856c0c2de"}
  special_chest: {code: [["$83:9013", "$83:907B"]], md5: "04ad6ba898aa0eeed006f3ed49987392"}
  chests: {code: [["$83:907B", "$83:91DD"]], md5: "831d1f4023cb475b3abe4debb6fa93a5"}
  floor: {code: [["$83:9E31", "$83:A0D4"]], md5: "7ee39b725a8ad0e5b8edf35b371cf629"}

values:
  iris_chance: {at: "$83:9018", size: 1}
  iris_count: {at: "$83:901C", size: 1}
  providence_first_floor: {at: "$83:9065", size: 1}
  providence_die: {at: "$83:9069", size: 1}
  item_offsets_end: {at: "$83:91A2", size: 2}
  weapon_threshold: {at: "$83:90C5", size: 1}
  equipment_threshold: {at: "$83:90C9", size: 1}
  spell_threshold: {at: "$83:90CD", size: 1}
  blue_threshold: {at: "$83:90D1", size: 1}
  restorative_threshold: {at: "$83:90D5", size: 1}
  spell_count: {at: "$83:9114", size: 1}
  blue_count: {at: "$83:90F2", size: 1}
  restorative_count: {at: "$83:9128", size: 1}
  consumable_count: {at: "$83:90D9", size: 1}
  final_floor: {at: "$83:9E49", size: 1}

tunings:
  - {at: "$83:9A26", size: 1, usual: 6}

pointers:
  cave_formations: [{at: "$83:9A3E", size: 3}]
  formations: [{at: "$82:8010", size: 3}]
  monsters: [{at: "$82:8143", size: 3}, {at: "$82:814A", size: 3, plus: 15}]
  sprite_sizes: [{at: "$82:8158", size: 3}]
  items:
    - {at: "$83:916C", size: 3}
    - {at: "$83:9171", size: 3}
    - {at: "$83:917D", size: 3, plus: 5}
    - {at: "$83:9187", size: 3, plus: 7}
  cave_iris_treasures: [{at: "$83:902D", size: 3}]
  cave_blue_chests: [{at: "$83:9103", size: 3}]
  cave_restoratives: [{at: "$83:9145", size: 3}]
  cave_consumables: [{at: "$83:90EA", size: 3}]
