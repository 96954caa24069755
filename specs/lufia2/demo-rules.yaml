# Written by fixtures/demo/build.py from demo-rules.yaml.in; change that file, not this one.
# The demo's battles are simpler than these rules, and it has no world to walk in. The instructions that read its
# tables stand in for that code.
rules:
  stats: [the reading of a monster]
  drop_chance: [the roll for a drop]
  levels: [the reading of a character's growth]
  moves: [the reading of a battle script]
  move_chances: [the reading of an attack's name]
  weaknesses: [the reading of a battle script]
  effects: [the reading of a battle script]
  zones: [the reading of a random battle]
  sea: [the reading of a random battle]
  field_monsters: [the reading of a map's formations]
  exits: [the reading of a map's lists]
  chest_spots: [the reading of a map's lists]
  locks: [the reading of an event script]
  gifts: [the reading of an event script]
  shops: [the reading of an event script]
  set_battles: [the reading of an event script]
  inns: [the reading of an event script]
  lessons: [the reading of an event script]

routines:
  the reading of a monster: {code: [["$81:8005", "$81:800A"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}
  the roll for a drop: {code: [["$81:8078", "$81:807D"]], md5: "9b66098f1d11876d99780ade16a03011"}
  the reading of a character's growth: {code: [["$81:8069", "$81:806E"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}
  the reading of a battle script: {code: [["$81:8014", "$81:8019"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}
  the reading of an attack's name: {code: [["$81:800F", "$81:8014"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}
  the reading of a random battle: {code: [["$91:845A", "$91:8461"]], md5: "84707e70b828472a15b4b5c4895eb9c9"}
  the reading of a map's formations: {code: [["$81:801E", "$81:8023"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}
  the reading of a map's lists: {code: [["$81:804B", "$81:8050"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}
  the reading of an event script: {code: [["$81:8041", "$81:8046"]], md5: "40f8d2d8d9806c7fea44cb6edd548bf2"}

values:
  - {at: "$91:845B", size: 1}

pointers:
  monsters: [{at: "$81:8006", size: 3}]
  character_growth: [{at: "$81:806A", size: 3}]
  script_subroutines: [{at: "$81:8015", size: 3}]
  attack_names: [{at: "$81:8010", size: 3}]
  map_formations: [{at: "$81:801F", size: 3}]
  chests: [{at: "$81:804C", size: 3}]
  dialogue_words: [{at: "$81:8042", size: 3}]
