# What must be known to move a table of Lufia II (USA) or of its hacks. Source: the cartridge's code, searched for each
# table's address and bank and then read.

# Banks that hold only compressed resources, each with its CRC-32 in the release. One that still has it may be cleared.
resource_banks:
  0xA8: 0x3E26AD8C
  0xA9: 0x92404663
  0xAA: 0x21786FA2
  0xAB: 0x9894873F
  0xAC: 0x2DCBA50E
  0xAD: 0x3A36DFB6
  0xAE: 0xFA3E5F0C
  0xAF: 0x22352C02
  0xB0: 0xE492DD5D
  0xB1: 0x097030ED
  0xB2: 0x3DFBD19F
  0xB3: 0xB8FDCC96
  0xB4: 0x6A942EFB
  0xB5: 0xCDE3AF4D
  0xB6: 0x4830FA23
  0xB7: 0x3498D7AF
  0xB8: 0xE00FCCDC
  0xB9: 0x0C6C5519
  0xBA: 0xEC233AF9
  0xBB: 0x447E0641
  0xBC: 0xECB5E97D
  0xBD: 0x89D2F3EE
  0xBE: 0x1FE520E4
  0xBF: 0xF295DF68

# Every routine that reads each table. Each range of `code` ends before its second address, and `md5` is that of the
# ranges with their operands zeroed. Entries of one name are versions of one routine: the second is that of the hacks.
readers:
  resources:
    - name: the unpacking of a resource
      code: [["$80:8E9D", "$80:8EE0"]]
      md5: "2f3bc3fe7a276f68acc0e2956424ef1e"
  monsters:
    - name: the roll for a drop
      code: [["$81:FB1A", "$81:FB49"]]
      long: ["$81:FB28", "$81:FB33", "$81:FB40"]
      md5: "d9571643b1fe0ef1237ad4a2b956d664"
    - name: the line-up's and the reward's look at a monster
      code: [["$81:FB79", "$81:FB8E"], ["$81:FBC6", "$81:FC0B"]]
      long: ["$81:FB82", "$81:FB89", "$81:FBD0", "$81:FBD5", "$81:FBE7", "$81:FBEE", "$81:FBF5", "$81:FBFC", "$81:FC03"]
      md5: "195180f9b3fe49343f54a45606f9cbd9"
    - name: the loading of a monster
      code: [["$81:FC0B", "$81:FC40"]]
      bank: ["$81:FC1A"]
      word: ["$81:FC32", "$81:FC36"]
      needs_low_ram: true
      md5: "c45e56e31bbf9ffc3476f006be5c469d"
    - name: the loading of a monster
      code: [["$81:FC0B", "$81:FC0F"], ["$81:FE00", "$81:FE36"]]
      bank: ["$81:FE0F"]
      word: ["$81:FE28", "$81:FE2C"]
      md5: "80dcb5bd9ee0f341fa2fea298e5fcf94"
    - name: the start of a monster's script
      code: [["$81:B1D9", "$81:B1F7"], ["$81:FCE2", "$81:FD00"]]
      bank: ["$81:B1E4", "$81:FCEE"]
      word: ["$81:FCF4", "$81:FCF8"]
      md5: "e5f3b21b5c7b71877dc4c7c4605c2c7f"
  attack_names:
    - name: the showing of an attack's name
      code: [["$85:B912", "$85:B916"], ["$85:9532", "$85:9578"]]
      bank: ["$85:953C"]
      word: ["$85:954E"]
      needs_low_ram: true
      md5: "69ab51b28bcb9973061797a89cbf0975"
    - name: the showing of an attack's name
      code: [["$85:B912", "$85:B916"], ["$85:F2D7", "$85:F321"]]
      bank: ["$85:F2E1"]
      word: ["$85:F2F4"]
      md5: "8f1b92d74037e0463b2fed94915c3f30"
  items:
    - name: the loading of an item
      code: [["$81:F194", "$81:F1E9"], ["$81:F291", "$81:F2A9"]]
      long: ["$81:F29D"]
      word: ["$81:F2A2"]
      bank: ["$81:F1A2", "$81:F1B9", "$81:F1DC"]
      needs_low_ram: true
      md5: "59c3ae344904027a8227758db8eaf045"
    - name: the start of an item's script
      code: [
        ["$81:A8E6", "$81:A8FF"], ["$81:A947", "$81:A960"], ["$81:AA51", "$81:AA6A"], ["$81:B20F", "$81:B228"],
        ["$81:CD5A", "$81:CD73"], ["$81:EFAF", "$81:EFC8"], ["$81:EFFD", "$81:F016"], ["$85:DA46", "$85:DA5F"],
      ]
      bank: ["$81:A8F3", "$81:A954", "$81:AA5E", "$81:B21C", "$81:CD67", "$81:EFBC", "$81:F00A", "$85:DA53"]
      needs_low_ram: true
      md5: "3600415375811d02d82d2fbd7796a534"
    - name: the cave's choice of equipment
      code: [["$83:9034", "$83:903C"], ["$83:9074", "$83:90A2"], ["$83:C692", "$83:C6AA"]]
      long: ["$83:C69E", "$83:C6A5"]
      word: ["$83:907A", "$83:9080", "$83:908B", "$83:9094", "$83:909B"]
      bank: ["$83:9037"]
      needs_low_ram: true
      md5: "e3da2e46a8705a93fc05014426f50a3e"
  spells:
    - name: the loading of a spell
      code: [["$81:F3E4", "$81:F45E"]]
      long: ["$81:F451"]
      word: ["$81:F456"]
      bank: ["$81:F3EC", "$81:F3FC", "$81:F40C", "$81:F416"]
      needs_low_ram: true
      md5: "fd351b9b0c02d8d2048a95339629787e"
    - name: the start of a spell's script
      code: [["$81:A9BE", "$81:A9D7"], ["$81:AFA7", "$81:AFC0"], ["$81:F312", "$81:F32B"], ["$81:F388", "$81:F3A1"]]
      bank: ["$81:A9CB", "$81:AFB4", "$81:F31F", "$81:F395"]
      md5: "15a80aff8f78258c3c16dd65dd385eb3"
  ip_attacks:
    - name: the use of an IP attack
      code: [["$81:AB23", "$81:AB50"], ["$81:F45E", "$81:F46B"]]
      long: ["$81:F464"]
      bank: ["$81:AB2B"]
      needs_low_ram: true
      md5: "f8ba142f8b8c4a8111ae955c325d433b"
    - name: the menus of IP attacks
      code: [["$81:C1BC", "$81:C1DF"], ["$82:FEFE", "$82:FF20"], ["$85:9578", "$85:959D"]]
      long: ["$82:FF16"]
      bank: ["$81:C1C4", "$81:C1CD", "$81:C1D9", "$82:FEFF", "$85:9586"]
      needs_low_ram: true
      md5: "27dcac4797f402e807d44c78d4e954c0"
  ip_effects:
    - name: the start of an IP attack's script
      code: [["$81:AB50", "$81:AB65"], ["$81:F46B", "$81:F476"]]
      long: ["$81:F46E"]
      word: ["$81:F473"]
      bank: ["$81:AB5A"]
      needs_low_ram: true
      md5: "98eb94af668966b1bbb31008d74851b8"
  descriptions:
    - name: the unpacking of a description
      code: [["$85:C4F1", "$85:C580"]]
      long: ["$85:C509", "$85:C517", "$85:C53B", "$85:C570"]
      md5: "217c1887882247310ccddd53c98c867d"
  shops:
    - name: the opening of a shop
      code: [["$82:E38C", "$82:E39D"], ["$82:E402", "$82:E413"], ["$82:E729", "$82:E746"]]
      word: ["$82:E72A", "$82:E73F"]
      bank: ["$82:E392", "$82:E405", "$82:E72F"]
      md5: "e907673c6350d6523e8164f90f074203"
  cave_blue_chests:
    - name: the roll for a blue chest
      code: [["$83:91C8", "$83:91DD"]]
      long: ["$83:91CE", "$83:91D5"]
      count: ["$83:91C9"]
      md5: "3a5116c6ed3de46c62b529a239be80ae"
    - name: the search for blue items to keep
      code: [["$84:886D", "$84:8888"], ["$84:8AF4", "$84:8B0F"]]
      long: ["$84:8876", "$84:8B00"]
      size: ["$84:8880", "$84:8B08"]
      md5: "69a649c7757ad60bf8764ceedf183c11"
  cave_restoratives:
    - name: the roll for a restorative
      code: [["$83:91AD", "$83:91C8"]]
      long: ["$83:91B9", "$83:91C0"]
      count: ["$83:91AE"]
      md5: "9d4c3023faa74e69228ac08038b78f69"
  cave_consumables:
    - name: the roll for a consumable
      code: [["$83:915A", "$83:916F"]]
      long: ["$83:9160", "$83:9167"]
      count: ["$83:915B"]
      md5: "e30c680e959090d9d4e92c85e2b8ffc9"
  item_names:
    - name: the loading of an item's name
      code: [["$81:F2A9", "$81:F2E7"]]
      word: ["$81:F2C3"]
      bank: ["$81:F2AB"]
      needs_low_ram: true
      md5: "32ac5a6d142e649b5af469a13f430fd1"
  the count of items:
    - name: the end of the cave's choice of equipment
      code: [["$83:90BC", "$83:90C5"]]
      size: ["$83:90C1"]
      md5: "8ab71b997c9805ee7c5c5b2b65913cbe"
  boss_formations:
    - name: the setting up of a set battle
      code: [["$81:82BD", "$81:8350"]]
      long: ["$81:82C7", "$81:82D3", "$81:8303", "$81:830B", "$81:8320", "$81:8329", "$81:8334", "$81:833C", "$81:8344"]
      md5: "fbc234ab2fa23d8c175dde4fcf0357b8"
  capsule_monsters:
    - name: the finding of a capsule monster
      code: [["$82:C38B", "$82:C3B1"]]
      long: ["$82:C3A3"]
      word: ["$82:C3A8"]
      md5: "4b9c5da4f0387ed1a113afb9275aac41"
    - name: the loading of a capsule monster
      code: [["$82:C280", "$82:C2AE"], ["$82:D283", "$82:D293"]]
      bank: ["$82:C282", "$82:C286", "$82:D28B"]
      needs_low_ram: true
      md5: "822fe890e6495702aaf74d9526bf1712"
    - name: the capsule monster's menu
      code: [["$82:C4BC", "$82:C4E4"], ["$82:CD54", "$82:CD6C"], ["$82:D0B2", "$82:D0CB"]]
      bank: ["$82:C4C3", "$82:CD5A", "$82:D0B6", "$82:D0BD"]
      md5: "0b6e60468c55b6cdee4d0a45a09eec43"
  capsule_attacks:
    - name: the start of a capsule monster's attack
      code: [["$81:AD4B", "$81:AD70"], ["$81:F476", "$81:F481"]]
      long: ["$81:F479"]
      word: ["$81:F47E"]
      bank: ["$81:AD5E"]
      needs_low_ram: true
      md5: "5ee1cf7ca94c66c0262a87795f218b02"
  capsule_cravings:
    - name: the roll for a craving
      code: [["$82:C554", "$82:C577"]]
      long: ["$82:C55B", "$82:C560", "$82:C573"]
      md5: "6d23159f70e0523411395202013fb993"
  new_game:
    - name: the start of a new game
      code: [["$81:EC56", "$81:ED22"]]
      word: ["$81:EC8B"]
      bank: ["$81:EC58"]
      needs_low_ram: true
      md5: "4dfc49376010aba3713b4a7170bdac37"
  chests:
    - name: the opening of a chest
      code: [["$80:E858", "$80:E865"], ["$8E:C08B", "$8E:C0AD"], ["$8E:C338", "$8E:C34F"], ["$8E:C36D", "$8E:C37D"]]
      long: ["$80:E85E", "$8E:C096", "$8E:C339", "$8E:C347", "$8E:C36E", "$8E:C379"]
      md5: "c703721c0f06265d7cf601a25863b10f"
    - name: the counting of chests
      code: [["$8E:B810", "$8E:B82B"], ["$8E:BCAD", "$8E:BCE1"], ["$8E:E665", "$8E:E66D"]]
      long: ["$8E:B818", "$8E:B81F", "$8E:BCB6", "$8E:BCC3", "$8E:BCDA", "$8E:E668"]
      md5: "1e240caa72da1e484277297d2154a2f3"
    - name: the drawing of chests
      code: [["$80:D5F8", "$80:D632"], ["$83:86EA", "$83:8728"]]
      word: ["$80:D609", "$80:D62A", "$83:86FB", "$83:8711"]
      bank: ["$80:D5FA", "$83:86EC"]
      needs_low_ram: true
      md5: "1000ddd727c341e0b277439d623e0668"
  world_zones:
    - name: the roll for a battle on foot
      code: [["$86:9D0B", "$86:9D61"]]
      long: ["$86:9D23", "$86:9D3F", "$86:9D5A"]
      md5: "2d367aefea44463ef4b6687ef8f36aba"
  encounter_rules:
    - name: the roll for whether a battle starts
      code: [["$86:9C71", "$86:9CC3"]]
      count: ["$86:9C88", "$86:9C92", "$86:9C9C", "$86:9CC0"]
      md5: "8fa77931a76f85206428e7a0ab10f28e"
  events:
    - name: the finding of a map's events, and their jumps
      code: [["$83:B5AD", "$83:B5D3"], ["$80:A3C6", "$80:A3DF"]]
      needs_low_ram: true
      md5: "8a207a71136bd2e610bfed33eaf4a3e6"
    - name: the event instruction that does nothing
      code: [["$80:CA86", "$80:CA88"], ["$80:B33E", "$80:B341"]]
      md5: "1b94a691174376a69fdd800b60abf16a"
