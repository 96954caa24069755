# The figures of Rogue 5.2 (Michael Toy, Ken Arnold and Glenn Wichman, 1982), for use without an executable.
# Source: the Roguelike Restoration Project's rogue5.2 (a446e9c). A `.` is a gap in a list.
placed: KJBSHEAOZGLCRQNYTWFIXUMVPD
wandering: KJBSH.AOZG.CRQ.YTW.IXU.VP.
strength: 10
# From A to Z: name, level, armour class, experience, damage, percent that carry an item, flags.
monsters:
  - [giant ant, 2, 3, 9, "1d6", 0, [mean]]
  - [bat, 1, 3, 1, "1d2", 0, []]
  - [centaur, 4, 4, 15, "1d6/1d6", 15, []]
  - [dragon, 10, -1, 6800, "1d8/1d8/3d10", 100, [mean]]
  - [floating eye, 1, 9, 5, "0d0", 0, []]
  - [violet fungi, 8, 3, 80, "%%%d0", 0, [mean]]
  - [gnome, 1, 5, 7, "1d6", 10, []]
  - [hobgoblin, 1, 5, 3, "1d8", 0, [mean]]
  - [invisible stalker, 8, 3, 120, "4d4", 0, [invisible]]
  - [jackal, 1, 7, 2, "1d2", 0, [mean]]
  - [kobold, 1, 7, 1, "1d4", 0, [mean]]
  - [leprechaun, 3, 8, 10, "1d1", 0, []]
  - [mimic, 7, 7, 100, "3d4", 30, []]
  - [nymph, 3, 9, 37, "0d0", 100, []]
  - [orc, 1, 6, 5, "1d8", 15, [greedy]]
  - [purple worm, 15, 6, 4000, "2d12/2d4", 70, []]
  - [quasit, 3, 2, 32, "1d2/1d2/1d4", 30, [mean]]
  - [rust monster, 5, 2, 20, "0d0/0d0", 0, [mean]]
  - [snake, 1, 5, 2, "1d3", 0, [mean]]
  - [troll, 6, 4, 120, "1d8/1d8/2d6", 50, [mean, regenerates]]
  - [umber hulk, 8, 2, 200, "3d4/3d4/2d5", 40, [mean]]
  - [vampire, 8, 1, 350, "1d10", 20, [mean, regenerates]]
  - [wraith, 5, 4, 55, "1d6", 0, []]
  - [xorn, 7, -2, 190, "1d3/1d3/1d3/4d6", 0, [mean]]
  - [yeti, 4, 6, 50, "1d6/1d6", 30, []]
  - [zombie, 2, 8, 6, "1d8", 0, [mean]]
