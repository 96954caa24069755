# Source: Debian 12's nethack-console 3.6.6-3 (amd64, i386, arm64); rules from src/makemon.c.
game: nethack
title: NetHack
version: "3.6"
banner: "NetHack Version "
layout: nethack
second_monster: killer bee
nasty_points: 0
window_rounding: 0
alignment_weight: 4
# Added to common.yaml.
names:
  class: {26: zruty, 59: worm_tail, 60: mimic_disguise}
  damage: {41: disenchantment, 42: corrosion}
  flag: {
    34: were, 40: demon, 41: mercenary, 42: lord, 43: prince, 44: minion, 45: giant, 46: shapeshifter, 74: displaces}
  color: {0: black, 8: no_color}
