# How a whole battle is run: see src/games/lufia2/battle/code.rs. Source: the game's code, and battles played on LakeSnes.
entries:
  new_game: [{at: "$82:C2AE", called_by: jsr}, {at: "$81:EC56", called_by: jsl}]
  load_character: {at: "$81:ED8E", called_by: jsr}
  form_party: [{at: "$81:F789", called_by: jsl}, {at: "$82:994E", called_by: jsl}]
  load_capsule: {at: "$82:C261", called_by: jsl}
  load_save: {at: "$80:9099", called_by: jsl}
  battle: {at: "$81:8821", called_by: jsl}
  round: "$81:8877"
  before_menu: "$81:889A"
  menu_data_bank: 0x97
  menu: "$81:C739"
  take_command: ["$85:92CE", "$85:92FF"]
  flee: ["$81:C826", "$81:CAF3"]
  action: "$81:A848"
  message: "$85:95FE"
  animation: "$81:895E"
  action_animation: "$81:B139"
  animation_table: "$95:8000"
  round_end: "$81:8940"
  over: ["$81:88DB", "$81:8855"]

needed:
  the battle's loop:
    code: [
      ["$81:8821", "$81:8822"], ["$81:8852", "$81:8859"], ["$81:8877", "$81:8878"], ["$81:889A", "$81:88A5"],
      ["$81:88D3", "$81:88DC"],
    ]
    md5: 3c762036ca2ed4cf1fc9b397708825a6
  the generator:
    code: [["$80:8299", "$80:82E7"], ["$80:832D", "$80:834C"]]
    md5: c1724b4dfd02d4ea965cecb80cdc4920

stubs:
  the menu:
    at: "$81:C739"
    mode: always
    called_by: jsr
    routine:
      code: [
        ["$80:8378", "$80:8450"], ["$80:8878", "$80:8A57"], ["$80:8A6C", "$80:8AF7"], ["$80:8B09", "$80:8E16"],
        ["$80:8E7C", "$80:8E9C"], ["$81:B8B1", "$81:B9AF"], ["$81:BB75", "$81:BC51"], ["$81:BEBC", "$81:C240"],
        ["$81:C739", "$81:D081"], ["$81:D0C6", "$81:D1E0"], ["$81:D218", "$81:D3FE"], ["$81:D442", "$81:D938"],
        ["$81:D948", "$81:D9D0"], ["$81:DEA9", "$81:DEE9"], ["$81:DEF4", "$81:E2AF"], ["$81:E2C8", "$81:E38F"],
        ["$81:E3AE", "$81:E593"], ["$81:E7A5", "$81:E7A6"], ["$81:E7D2", "$81:EA35"], ["$81:EB93", "$81:EBE0"],
        ["$81:EBF4", "$81:EC35"], ["$85:8905", "$85:894A"], ["$85:9326", "$85:9337"], ["$85:937D", "$85:93B7"],
        ["$85:96BE", "$85:972D"], ["$85:9790", "$85:9AAA"], ["$85:9B0B", "$85:9B39"], ["$85:9B67", "$85:9B7E"],
        ["$85:9C08", "$85:9C1F"], ["$85:9C64", "$85:9CD7"], ["$85:9CEE", "$85:9D05"], ["$85:9D61", "$85:9D8F"],
        ["$85:A804", "$85:A972"], ["$85:C4F1", "$85:C5B5"],
      ]
      md5: d48cfc111c13bfde31856029c5ffd107
      variants:
        fixxxer:
          more_code: [["$80:FC1A", "$80:FC32"]]
          md5: 80982a51d79f4b7d733db25640fffd7a
  the wait for a frame:
    at: "$85:EC81"
    mode: always
    called_by: jsl
    routine:
      code: [
        ["$81:B5A3", "$81:B7D9"], ["$85:8850", "$85:8905"], ["$85:919C", "$85:91A1"], ["$85:EC81", "$85:ECDB"],
      ]
      md5: 337bf97c377b841f7a9c7d203824b0c9
  the showing of a message:
    at: "$85:95FE"
    mode: always
    called_by: jsl
    routine:
      code: [
        ["$81:E73B", "$81:E7A5"], ["$81:EA35", "$81:EB93"], ["$85:95FE", "$85:9671"], ["$85:967A", "$85:969C"],
        ["$85:9A7D", "$85:9AAA"], ["$85:9ACE", "$85:9ADD"], ["$85:AADC", "$85:AB28"],
      ]
      md5: fdc52ef5421a39c547df5551032e0342
  the playing of a sound:
    at: "$80:953B"
    mode: always
    called_by: jsl
    routine:
      code: [["$80:953B", "$80:9554"]]
      md5: 82ac9b068c8f2b4b4b9522610b5addb7
  the playing of music:
    at: "$80:93FE"
    mode: always
    called_by: jsl
    routine:
      code: [
        ["$80:93FE", "$80:953B"], ["$80:95D2", "$80:95DF"], ["$80:9703", "$80:9747"], ["$80:97DA", "$80:97E5"],
        ["$80:9886", "$80:99B2"],
      ]
      md5: 994d8036115ab9e66973b8fcfec57a97
  the wait for the first message:
    at: "$81:81D1"
    mode: always
    called_by: jsr
    routine:
      code: [["$81:81D1", "$81:81E6"]]
      md5: 876026829d86d407c79414ec0cc76352
  the wait for a button:
    at: "$81:DE9E"
    mode: always
    called_by: jsr
    routine:
      code: [["$81:DE9E", "$81:DEA9"]]
      md5: 0436ec72f17cacb0f4ac7f9594d82726
  a script's wait for the timer:
    at: "$85:BE1A"
    mode: always
    jumps_to: "$85:B45E"
    routine:
      code: [["$85:BE1A", "$85:BE22"]]
      md5: 1e23550649f3ece51b52cf0947ca9c13
  the search for room in the video queue:
    at: "$85:ECDB"
    mode: always
    called_by: jsl
    clears_y: true
    routine:
      code: [["$85:ECDB", "$85:ECF0"]]
      md5: db723f6263eb17052850f06ad01d4b48
  the drawing of sprites:
    at: "$85:8A2F"
    mode: exact
    called_by: jsl
    routine:
      code: [
        ["$81:BD47", "$81:BEBC"], ["$85:8A2F", "$85:8A39"], ["$85:8A6C", "$85:8A96"], ["$85:8A9E", "$85:8AAF"],
        ["$85:8B4B", "$85:8DC5"], ["$85:972E", "$85:97D1"],
      ]
      md5: c50c47284f3b46e6b19a02e998eb73ac
  the drawing of the foes:
    at: "$85:8A39"
    mode: exact
    called_by: jsl
    routine:
      code: [["$81:BD47", "$81:BEBC"], ["$85:8A39", "$85:8DC5"], ["$85:972E", "$85:97D1"]]
      md5: 625eec4b090dc1ad3f0e7448616cbeca
  the flashing of an attacker:
    at: "$85:E5C2"
    mode: exact
    called_by: jsl
    calls: ["$81:B9AF", "$85:8A2F"]
    routine:
      code: [["$81:B336", "$81:B396"], ["$81:B54A", "$81:B5A3"], ["$85:E5C2", "$85:E7BC"]]
      md5: b521a8f7ae06f7838fc71f2d0a81d84d
  the unpacking of a resource:
    at: "$80:8E9D"
    mode: exact
    called_by: jsl
    routine:
      code: [["$80:8E9D", "$80:9037"]]
      md5: e52da7718d34f7f87fee059d81babe86
  the sending of the palettes:
    at: "$81:B9AF"
    mode: exact
    called_by: jsl
    routine:
      code: [["$81:B9AF", "$81:B9C7"]]
      md5: 23386970ad8f2830d1c8cd22fef79ae0
  the loading of the party's figures:
    at: "$81:BAE8"
    mode: exact
    called_by: jsl
    routine:
      code: [["$81:BAE8", "$81:BBE0"]]
      md5: b54f41f43c36522a28a3b91c8755dcf9
  a frame of an animation:
    at: "$81:8E92"
    mode: exact
    called_by: jsr
    routine:
      code: [["$81:8E92", "$81:8F91"]]
      md5: ee24b23d98056e69aa58875ad4d65571
  the clearing of the first layer:
    at: "$81:C2FB"
    mode: exact
    called_by: jsr
    routine:
      code: [["$81:C2FB", "$81:C30E"]]
      md5: cde38709c1b372f2706ad556db700ecb
  the clearing of the second layer:
    at: "$81:C30E"
    mode: exact
    called_by: jsr
    routine:
      code: [["$81:C30E", "$81:C321"]]
      md5: d52227ee4a1237a8744d9b37beeabc3b
  the fading in:
    at: "$81:C339"
    mode: exact
    called_by: jsr
    calls: ["$81:C2FB", "$85:8A2F"]
    routine:
      code: [
        ["$81:C339", "$81:C35F"], ["$81:D9D0", "$81:D9E1"], ["$85:894A", "$85:89E5"], ["$85:8F4A", "$85:8F67"],
        ["$85:9AAA", "$85:9ACE"], ["$85:9C08", "$85:9C1F"],
      ]
      md5: eb21e436214c97b6882bf97c54268e5f
  the opening of a window:
    at: "$81:DD7F"
    mode: exact
    called_by: jsr
    calls: ["$81:C2FB"]
    routine:
      code: [
        ["$81:DD7F", "$81:DDE7"], ["$81:E3AE", "$81:E3CD"], ["$81:E503", "$81:E593"], ["$81:E7D2", "$81:E808"],
        ["$85:9B67", "$85:9B7E"], ["$85:A972", "$85:AA7F"],
      ]
      md5: 1e9ad7eef8cd1eb1a8e3fa0db3c6892f
  the filling of a window:
    at: "$81:DDE7"
    mode: exact
    called_by: jsr
    calls: ["$81:F2A9"]
    routine:
      code: [
        ["$80:8878", "$80:8A57"], ["$80:8A6C", "$80:8AF7"], ["$80:8B09", "$80:8E16"], ["$80:8E7C", "$80:8E9C"],
        ["$81:DDE7", "$81:DE9E"], ["$81:F1C5", "$81:F2A9"], ["$81:F414", "$81:F45E"], ["$85:9C08", "$85:9C1F"],
      ]
      md5: 738503849d1db7a5b702014f52349cad
      variants:
        fixxxer:
          more_code: [["$80:FC1A", "$80:FC32"]]
          md5: 2bf02acdff74902f07cca0a489df0c8e
  an animation:
    at: "$81:895E"
    mode: fast
    called_by: jsl
    calls: [
      "$80:8E9D", "$81:8E92", "$81:B9AF", "$81:C2E3", "$81:C2FB", "$81:C30E", "$81:DEE9", "$85:8A2F",
      "$85:8A39", "$85:91A1", "$85:9DD4",
    ]
    routine:
      code: [
        ["$80:834C", "$80:8378"], ["$81:895E", "$81:8E92"], ["$81:8F91", "$81:9D75"], ["$81:9DC9", "$81:9FAB"],
        ["$81:A03A", "$81:A79A"], ["$81:B2B5", "$81:B2DB"], ["$81:B396", "$81:B444"], ["$81:B7D9", "$81:B8B1"],
        ["$81:B974", "$81:B9AF"], ["$81:BB75", "$81:BBE0"], ["$81:C2C0", "$81:C2D0"], ["$81:FB8E", "$81:FBA2"],
        ["$81:FBC6", "$81:FBDB"], ["$85:920E", "$85:9236"], ["$85:9AAA", "$85:9ACE"], ["$85:9AF4", "$85:9B0B"],
        ["$85:9BDA", "$85:9C64"], ["$85:A701", "$85:A76E"], ["$85:AB98", "$85:ABDF"], ["$85:ADA8", "$85:B2A1"],
        ["$85:DAC7", "$85:DC6F"], ["$85:DD63", "$85:DE6C"],
      ]
      md5: 718b8ffbdeb3061d36907d8a9a4ac700
  the marking of the targets:
    at: "$81:C35F"
    mode: fast
    called_by: jsl
    routine:
      code: [
        ["$81:B7D9", "$81:B8B1"], ["$81:C35F", "$81:C586"], ["$81:FB8E", "$81:FBA2"], ["$81:FBC6", "$81:FBDB"],
      ]
      md5: 36e4889a6685314119d0f6a3367cc79d
  an action's animation:
    at: "$81:B139"
    mode: fast
    called_by: jsl
    calls: ["$81:895E", "$81:C35F", "$85:8A2F"]
    routine:
      code: [["$81:B139", "$81:B174"]]
      md5: 8fa13b7cb5b24626758f3a4a922e39e5
  the showing of the damage:
    at: "$81:B174"
    mode: fast
    called_by: jsl
    calls: ["$81:895E", "$81:BAE8", "$81:C35F", "$85:948C", "$85:9DD4"]
    routine:
      code: [["$81:B174", "$81:B1A3"], ["$85:9BDA", "$85:9BF1"]]
      md5: 1f69ef09b08babdbcabf6ac15f55b1ae
  the actor's pose:
    at: "$81:AFC4"
    mode: fast
    called_by: jsr
    calls: ["$81:895E", "$85:E5C2"]
    routine:
      code: [["$81:AFC4", "$81:B057"]]
      md5: 74e82d16b4844e82da12e3e50def6c30
  the placing of the party:
    at: "$85:89E5"
    mode: fast
    called_by: jsl
    routine:
      code: [["$85:89E5", "$85:8A03"]]
      md5: 01c32882a20dfc34cb6272d231070cdd
  the signs of the statuses:
    at: "$85:91A1"
    mode: fast
    called_by: jsl
    routine:
      code: [["$85:91A1", "$85:91E0"]]
      md5: 643ac0c651433fe85b2535325a1ac5ef
  the removing of the fallen:
    at: "$85:948C"
    mode: fast
    called_by: jsl
    routine:
      code: [["$85:948C", "$85:94E7"], ["$85:9D1C", "$85:9D33"]]
      md5: 9d93f26d78341af4f08c17c9e7e2c63e
  the copying of a message:
    at: "$85:94E7"
    mode: fast
    called_by: jsl
    routine:
      code: [["$85:94E7", "$85:9510"]]
      md5: 0dd9dcd74045af2f6539b63df2a1e441
  the sending of the panel:
    at: "$85:9DD4"
    mode: fast
    called_by: jsl
    routine:
      code: [["$85:9DD4", "$85:9E05"]]
      md5: a3a828f23dcf33f85e14cc1737cfdd39
  the screen's layers for a round:
    at: "$85:AB78"
    mode: fast
    called_by: jsl
    routine:
      code: [["$85:AB78", "$85:AB98"]]
      md5: 59ff4bb18250e75df5d1bfd9385d404b
  the copying of an item's name:
    at: "$81:F2A9"
    mode: fast
    called_by: jsl
    routine:
      code: [["$81:F2A9", "$81:F2E7"]]
      md5: 32ac5a6d142e649b5af469a13f430fd1
      variants:
        archipelago:
          md5: 4dffe87a905dd430ad7d0b129a812d8c
  the clearing of the text:
    at: "$81:C2E3"
    mode: fast
    called_by: jsr
    routine:
      code: [["$81:C2E3", "$81:C2FB"]]
      md5: 6f0dc53de1e0fac019c34a5470c06fc2
  the drawing of the panel:
    at: "$81:DEE9"
    mode: fast
    called_by: jsr
    routine:
      code: [
        ["$80:834C", "$80:8450"], ["$81:DEE9", "$81:DEF4"], ["$81:E2AF", "$81:E2C8"], ["$81:E308", "$81:E38F"],
        ["$81:E593", "$81:E73B"], ["$81:E7D2", "$81:E808"], ["$81:E835", "$81:E872"],
      ]
      md5: 2f25fc9f381165ebd60a7862d5a99979
  the setting up of the screen:
    at: "$81:851E"
    mode: fast
    called_by: jsr
    keeps: ["$85:DF44", "$85:DE9D"]
    calls: ["$80:8E9D", "$81:B9AF", "$81:BAE8", "$81:C2E3", "$81:C2FB", "$81:C30E", "$85:8A39", "$85:94E7"]
    routine:
      code: [
        ["$81:851E", "$81:876B"], ["$81:B974", "$81:B9AF"], ["$81:B9C7", "$81:BACB"], ["$81:BC55", "$81:BD47"],
        ["$81:C2C0", "$81:C2E3"], ["$81:E835", "$81:EA35"], ["$81:FB8E", "$81:FBA2"], ["$85:9ADD", "$85:9B22"],
        ["$85:9B39", "$85:9BC3"], ["$85:A701", "$85:A76E"], ["$85:AB5B", "$85:AB78"], ["$85:EB91", "$85:EC81"],
      ]
      md5: f74c74c79f0b2ae6517c3a3253d37f29
