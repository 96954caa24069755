# Source: the Roguelike Restoration Project's rogue5.2 (a446e9c) and rogue5.4 (9d0dccc), and x86-64 builds of them.
# `first_monster` starts the monster table, and both depth lists start with `opening`.
# `hastes_past` is the depth past which `new_monster` hastes every monster.
# `not_counted` is what the code does for one letter besides rolling its dice (fight.c, chase.c and monsters.c).
- release: "5.2"
  first_monster: giant ant
  opening: KJBSH
  hastes_past: null
  not_counted:
    A: saps strength
    B: moves at random half the time
    D: breathes flame (6d6) 1 time in 5
    E: paralyses
    F: holds; then a miss does 1 for each earlier hit
    I: moves at random 1 time in 5
    L: steals gold and vanishes
    N: steals an item and vanishes
    R: rusts armour
    U: confuses
    V: drains hit points
    W: drains levels
- release: "5.4"
  first_monster: aquator
  opening: KEBSH
  hastes_past: 29
  not_counted:
    A: rusts armour
    B: moves at random half the time
    D: breathes flame (6d6) 1 time in 5
    F: holds; a hit does 1, and a miss 1 for each earlier hit
    I: freezes
    L: steals gold and vanishes
    M: confuses
    N: steals an item and vanishes
    P: moves at random 1 time in 5
    R: saps strength
    V: drains hit points
    W: drains levels
