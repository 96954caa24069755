# Source: Debian 12's slashem 0.0.7E7F3-10 (amd64, i386, arm64); rules from util/makedefs.c and src/makemon.c.
game: slashem
title: SLASH'EM
version: 0.0.7E7F3
banner: "SlashEM Version "
layout: slashem
second_monster: giant tick
nasty_points: 5
window_rounding: 1
alignment_weight: 10
# Added to common.yaml.
names:
  class: {26: zouthern, 59: bad_food, 60: bad_coins, 61: worm_tail, 62: mimic_disguise}
  generation: {13: very_large_group}
  attack_kind: {17: multiply}
  damage: {9: light, 41: calming, 42: disenchantment, 43: polymorph, 44: corrosion, 45: tickling}
  sound: {40: gypsy, 41: sheep, 42: chicken, 43: cow, 44: parrot}
  resistance: {
    22: death_magic, 23: life_drain, 24: needs_plus_1, 25: needs_plus_2, 26: needs_plus_3, 27: needs_plus_4,
    28: hits_as_plus_1, 29: hits_as_plus_2, 30: hits_as_plus_3, 31: hits_as_plus_4}
  flag: {
    34: mercenary, 40: hobbit, 41: were, 42: vampire, 43: lord, 44: prince, 45: minion, 46: giant, 47: demon,
    74: traitor, 75: untameable}
  color: {0: no_color, 8: black}
