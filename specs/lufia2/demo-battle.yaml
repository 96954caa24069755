# Written by fixtures/demo/build.py from demo-battle.yaml.in; change that file, not this one.
entries:
  new_game: []
  load_character: {at: "$82:87DB", called_by: jsr}
  form_party: []
  load_capsule: {at: "$82:8923", called_by: jsl}
  battle: {at: "$82:8553", called_by: jsl}
  round: "$82:85B1"
  before_menu: "$82:85C1"
  menu_data_bank: 0x82
  menu: "$82:86F2"
  take_command: ["$82:86C2"]
  flee: ["$82:873B", "$82:873E"]
  action: "$82:8248"
  message: "$82:8753"
  round_end: "$82:8608"
  over: ["$82:85A3"]

needed:
  the battle's loop: {code: [["$82:85B1", "$82:85B2"], ["$82:85C1", "$82:85D1"]], md5: "43e063d285f6417f1e9ce06e2a3e6e0b"}
  the generator: {code: [["$80:8249", "$80:829E"]], md5: "d6ef4d43f10ceae5396bfb6d0de1ea37"}

stubs:
  the menu:
    {at: "$82:86F2", mode: always, called_by: jsr, routine: {code: [["$82:86F2", "$82:8742"]], md5: "1ad8d42402ad310161fa02c4c1aff97e"}}
  the wait for a frame:
    {at: "$82:8742", mode: always, called_by: jsl, routine: {code: [["$82:8742", "$82:8753"]], md5: "fbec7867ee354e5e63f7b2af61107af5"}}
  the showing of a message:
    {at: "$82:8753", mode: always, called_by: jsl, routine: {code: [["$82:8753", "$82:8758"]], md5: "87a46497111c6232db0ebc99bc75ae8d"}}
  the drawing of the screen:
    {at: "$82:8758", mode: exact, called_by: jsl, routine: {code: [["$82:8758", "$82:8762"]], md5: "c689d6b1ca70aa9d6f57fdcb084aee2c"}}
  an animation:
    at: "$82:8762"
    mode: fast
    called_by: jsl
    calls: ["$82:8758"]
    routine: {code: [["$82:8762", "$82:8777"]], md5: "04093c9de1f452626745a4c184d86a5f"}
