# Written by fixtures/demo/build.py from demo-battle.yaml.in; change that file, not this one.
entries:
  new_game: []
  load_character: {at: "$82:87EF", called_by: jsr}
  form_party: []
  load_capsule: {at: "$82:8937", called_by: jsl}
  battle: {at: "$82:8564", called_by: jsl}
  round: "$82:85C2"
  before_menu: "$82:85D2"
  menu_data_bank: 0x82
  menu: "$82:8706"
  take_command: ["$82:86D6"]
  flee: ["$82:874F", "$82:8752"]
  action: "$82:8258"
  message: "$82:8767"
  animation: "$82:8776"
  round_end: "$82:8619"
  over: ["$82:85B4"]

needed:
  the battle's loop: {code: [["$82:85C2", "$82:85C3"], ["$82:85D2", "$82:85E2"]], md5: "c0152ee34845104569db7d757a4bf54e"}
  the generator: {code: [["$80:8249", "$80:829E"]], md5: "d6ef4d43f10ceae5396bfb6d0de1ea37"}

stubs:
  the menu:
    {at: "$82:8706", mode: always, called_by: jsr, routine: {code: [["$82:8706", "$82:8756"]], md5: "39eef49346bf9a439a924a8dc852d4a1"}}
  the wait for a frame:
    {at: "$82:8756", mode: always, called_by: jsl, routine: {code: [["$82:8756", "$82:8767"]], md5: "fbec7867ee354e5e63f7b2af61107af5"}}
  the showing of a message:
    {at: "$82:8767", mode: always, called_by: jsl, routine: {code: [["$82:8767", "$82:876C"]], md5: "a5621c80c83d3fc27f6c67821d00ef9e"}}
  the drawing of the screen:
    {at: "$82:876C", mode: exact, called_by: jsl, routine: {code: [["$82:876C", "$82:8776"]], md5: "c689d6b1ca70aa9d6f57fdcb084aee2c"}}
  an animation:
    at: "$82:8776"
    mode: fast
    called_by: jsl
    calls: ["$82:876C"]
    routine: {code: [["$82:8776", "$82:878B"]], md5: "6574986ba298538eb88f215ad5c8b162"}
