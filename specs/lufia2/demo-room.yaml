# Written by fixtures/demo/build.py from demo-room.yaml.in; change that file, not this one.
# The demo is under 2 MiB, so every bank that is added to it shows low RAM.
resource_banks: {}

readers:
  resources:
    - {name: the reader of resources, code: [["$81:8091", "$81:8092"]], crc32: 0x89DC4190}
  monsters:
    - name: the reader of monsters
      code: [["$81:8005", "$81:8009"]]
      long: ["$81:8006"]
      needs_low_ram: true
      crc32: 0x645581D0
    - name: the line-up
      code: [["$82:8142", "$82:8146"], ["$82:8149", "$82:814D"]]
      long: ["$82:8143", "$82:814A"]
      crc32: 0x2FE545AE
  attack_names:
    - name: the reader of attack names
      code: [["$81:800F", "$81:8013"]]
      long: ["$81:8010"]
      needs_low_ram: true
      crc32: 0x645581D0
  items:
    - name: the reader of items
      code: [["$81:8082", "$81:8086"]]
      long: ["$81:8083"]
      needs_low_ram: true
      crc32: 0x645581D0
    - name: the cave's choice of equipment
      code: [["$83:916B", "$83:916F"], ["$83:9170", "$83:9174"]]
      long: ["$83:916C", "$83:9171"]
      crc32: 0x2FE545AE
    - name: the cave's look at a price and a slot
      code: [["$83:917C", "$83:9180"], ["$83:9186", "$83:918A"]]
      long: ["$83:917D", "$83:9187"]
      crc32: 0x2FE545AE
  spells:
    - name: the reader of spells
      code: [["$81:808C", "$81:8090"]]
      long: ["$81:808D"]
      needs_low_ram: true
      crc32: 0x645581D0
  ip_attacks:
    - name: the reader of IP attacks
      code: [["$81:802D", "$81:8031"]]
      long: ["$81:802E"]
      needs_low_ram: true
      crc32: 0x645581D0
  ip_effects:
    - name: the reader of IP effects
      code: [["$81:8032", "$81:8036"]]
      long: ["$81:8033"]
      needs_low_ram: true
      crc32: 0x645581D0
  descriptions:
    - name: the reader of descriptions
      code: [["$81:8037", "$81:803B"]]
      long: ["$81:8038"]
      crc32: 0x645581D0
  shops:
    - name: the reader of shops
      code: [["$81:8046", "$81:804A"]]
      long: ["$81:8047"]
      crc32: 0x645581D0
  cave_blue_chests:
    - name: the roll for a blue chest
      code: [["$83:90F1", "$83:9106"]]
      long: ["$83:9103"]
      count: ["$83:90F2"]
      crc32: 0x3EEA9B72
  cave_restoratives:
    - name: the roll for a restorative
      code: [["$83:9127", "$83:9148"]]
      long: ["$83:9145"]
      count: ["$83:9128"]
      crc32: 0xC170B91A
  cave_consumables:
    - name: the roll for a consumable
      code: [["$83:90D8", "$83:90ED"]]
      long: ["$83:90EA"]
      count: ["$83:90D9"]
      crc32: 0x3EEA9B72
  events:
    - name: the reader of the maps' directory
      code: [["$91:8420", "$91:8424"]]
      needs_low_ram: true
      crc32: 0x5DF14883
