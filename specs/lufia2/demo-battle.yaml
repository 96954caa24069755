# Written by fixtures/demo/build.py from demo-battle.yaml.in; change that file, not this one.
entries:
  new_game: []
  load_character: {at: "$82:87E5", called_by: jsr}
  form_party: []
  load_capsule: {at: "$82:892D", called_by: jsl}
  battle: {at: "$82:855A", called_by: jsl}
  round: "$82:85B8"
  before_menu: "$82:85C8"
  menu_data_bank: 0x82
  menu: "$82:86FC"
  take_command: ["$82:86CC"]
  flee: ["$82:8745", "$82:8748"]
  action: "$82:8258"
  message: "$82:875D"
  round_end: "$82:860F"
  over: ["$82:85AA"]

needed:
  the battle's loop: {code: [["$82:85B8", "$82:85B9"], ["$82:85C8", "$82:85D8"]], md5: "021dbbc45f83106c39e31aab34b89248"}
  the generator: {code: [["$80:8249", "$80:829E"]], md5: "d6ef4d43f10ceae5396bfb6d0de1ea37"}

stubs:
  the menu:
    {at: "$82:86FC", mode: always, called_by: jsr, routine: {code: [["$82:86FC", "$82:874C"]], md5: "8bf0a49e912d576533272e9183c84071"}}
  the wait for a frame:
    {at: "$82:874C", mode: always, called_by: jsl, routine: {code: [["$82:874C", "$82:875D"]], md5: "fbec7867ee354e5e63f7b2af61107af5"}}
  the showing of a message:
    {at: "$82:875D", mode: always, called_by: jsl, routine: {code: [["$82:875D", "$82:8762"]], md5: "e2a48f004261b684cda98a52df76a2d3"}}
  the drawing of the screen:
    {at: "$82:8762", mode: exact, called_by: jsl, routine: {code: [["$82:8762", "$82:876C"]], md5: "c689d6b1ca70aa9d6f57fdcb084aee2c"}}
  an animation:
    at: "$82:876C"
    mode: fast
    called_by: jsl
    calls: ["$82:8762"]
    routine: {code: [["$82:876C", "$82:8781"]], md5: "55faa7aba15db00379b7079e222beb3c"}
