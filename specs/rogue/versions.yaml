# Source: x86-64 builds of the Roguelike Restoration Project's rogue5.2 (a446e9c) and rogue5.4 (9d0dccc).
# `first_monster` starts the monster table, and both depth lists start with `opening`.
- {release: "5.2", first_monster: giant ant, opening: KJBSH}
- {release: "5.4", first_monster: aquator, opening: KEBSH}
