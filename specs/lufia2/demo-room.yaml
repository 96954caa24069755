# Written by fixtures/demo/build.py from demo-room.yaml.in; change that file, not this one.
# The demo is under 2 MiB, so every bank that is added to it shows low RAM.
resource_banks: {}

readers:
  resources:
    - {name: the reader of resources, code: [["$81:8091", "$81:8092"]], md5: "d6e4a86e03b9b1f0bbf5d9582a4ae8ef"}
  monsters:
    - name: the reader of monsters
      code: [["$81:8005", "$81:8009"]]
      long: ["$81:8006"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
    - name: the line-up
      code: [["$82:8142", "$82:8146"], ["$82:8149", "$82:814D"]]
      long: ["$82:8143", "$82:814A"]
      md5: "79fbb728e5c836104b5369c91b7d9548"
  attack_names:
    - name: the reader of attack names
      code: [["$81:800F", "$81:8013"]]
      long: ["$81:8010"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  items:
    - name: the reader of items
      code: [["$81:8082", "$81:8086"]]
      long: ["$81:8083"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
    - name: the cave's choice of equipment
      code: [["$83:916B", "$83:916F"], ["$83:9170", "$83:9174"]]
      long: ["$83:916C", "$83:9171"]
      md5: "79fbb728e5c836104b5369c91b7d9548"
    - name: the cave's look at a price and a slot
      code: [["$83:917C", "$83:9180"], ["$83:9186", "$83:918A"]]
      long: ["$83:917D", "$83:9187"]
      md5: "79fbb728e5c836104b5369c91b7d9548"
  spells:
    - name: the reader of spells
      code: [["$81:808C", "$81:8090"]]
      long: ["$81:808D"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  ip_attacks:
    - name: the reader of IP attacks
      code: [["$81:802D", "$81:8031"]]
      long: ["$81:802E"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  ip_effects:
    - name: the reader of IP effects
      code: [["$81:8032", "$81:8036"]]
      long: ["$81:8033"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  descriptions:
    - name: the reader of descriptions
      code: [["$81:8037", "$81:803B"]]
      long: ["$81:8038"]
      md5: "055238500e9f9f6cdd279b8388861034"
  shops:
    - name: the reader of shops
      code: [["$81:8046", "$81:804A"]]
      long: ["$81:8047"]
      md5: "055238500e9f9f6cdd279b8388861034"
  cave_blue_chests:
    - name: the roll for a blue chest
      code: [["$83:90F1", "$83:9106"]]
      long: ["$83:9103"]
      count: ["$83:90F2"]
      md5: "93f2bf4f518764ee6bf5d11b079e08b5"
  cave_restoratives:
    - name: the roll for a restorative
      code: [["$83:9127", "$83:9148"]]
      long: ["$83:9145"]
      count: ["$83:9128"]
      md5: "185059adfdfbb95f0b9df08257b1ef1a"
  cave_consumables:
    - name: the roll for a consumable
      code: [["$83:90D8", "$83:90ED"]]
      long: ["$83:90EA"]
      count: ["$83:90D9"]
      md5: "93f2bf4f518764ee6bf5d11b079e08b5"
  item_names:
    - name: the reader of item names
      code: [["$81:8087", "$81:808B"]]
      long: ["$81:8088"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  the count of items:
    - name: the end of the cave's choice of equipment
      code: [["$83:91A1", "$83:91A6"]]
      size: ["$83:91A2"]
      md5: "6aee907343da9b393d7800b9c251be82"
  boss_formations:
    - name: the reader of boss formations
      code: [["$81:8019", "$81:801D"]]
      long: ["$81:801A"]
      md5: "055238500e9f9f6cdd279b8388861034"
  capsule_monsters:
    - name: the reader of capsule monsters
      code: [["$81:8050", "$81:8054"]]
      long: ["$81:8051"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  capsule_attacks:
    - name: the reader of capsule attacks
      code: [["$81:8055", "$81:8059"]]
      long: ["$81:8056"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  capsule_cravings:
    - name: the reader of capsule cravings
      code: [["$81:805F", "$81:8063"]]
      long: ["$81:8060"]
      md5: "055238500e9f9f6cdd279b8388861034"
  new_game:
    - name: the reader of new game
      code: [["$81:8073", "$81:8077"]]
      long: ["$81:8074"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  chests:
    - name: the reader of chests
      code: [["$81:804B", "$81:804F"]]
      long: ["$81:804C"]
      needs_low_ram: true
      md5: "055238500e9f9f6cdd279b8388861034"
  world_zones:
    - name: the reader of world zones
      code: [["$91:8440", "$91:8444"]]
      long: ["$91:8441"]
      md5: "055238500e9f9f6cdd279b8388861034"
  encounter_rules:
    - name: the roll for whether a battle starts
      code: [["$91:8461", "$91:8469"]]
      count: ["$91:8462", "$91:8464", "$91:8466", "$91:8468"]
      md5: "f62d09c24131b2cd91b9f6b161daf130"
  events:
    - name: the reader of the maps' directory
      code: [["$91:8420", "$91:8424"]]
      needs_low_ram: true
      md5: "a6d12b6b5641291297282301b34b5b7b"
