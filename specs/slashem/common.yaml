# The numbers that SLASH'EM 0.0.7 and NetHack 3.6 share, under romdelve's names for them.
# Source: monsym.h, monattk.h, monflag.h and color.h in each game's include/ folder.
# A set is keyed by bit number. `flags` counts on through the three flag words: 0-31, 32-63 and 64-79.
class: {
  1: ant, 2: blob, 3: cockatrice, 4: dog, 5: eye, 6: feline, 7: gremlin, 8: humanoid, 9: imp, 10: jelly,
  11: kobold, 12: leprechaun, 13: mimic, 14: nymph, 15: orc, 16: piercer, 17: quadruped, 18: rodent, 19: spider,
  20: trapper, 21: unicorn, 22: vortex, 23: worm, 24: xan, 25: light, 27: angel, 28: bat, 29: centaur, 30: dragon,
  31: elemental, 32: fungus, 33: gnome, 34: giant, 36: jabberwock, 37: kop, 38: lich, 39: mummy, 40: naga, 41: ogre,
  42: pudding, 43: quantum_mechanic, 44: rust_monster, 45: snake, 46: troll, 47: umber_hulk, 48: vampire,
  49: wraith, 50: xorn, 51: yeti, 52: zombie, 53: human, 54: ghost, 55: golem, 56: demon, 57: eel, 58: lizard}
generation: {
  4: no_corpse, 5: genocidable, 6: large_group, 7: small_group, 9: never_random, 10: gehennom_only,
  11: not_in_gehennom, 12: unique}
attack_kind: {
  0: passive, 1: claw, 2: bite, 3: kick, 4: butt, 5: touch, 6: sting, 7: hug, 10: spit, 11: engulf, 12: breath,
  13: explode, 14: explode_on_death, 15: gaze, 16: tentacle, 254: weapon, 255: spell}
damage: {
  0: physical, 1: magic_missile, 2: fire, 3: cold, 4: sleep, 5: disintegration, 6: shock, 7: poison, 8: acid,
  11: blinding, 12: stunning, 13: slowing, 14: paralysis, 15: life_drain, 16: energy_drain, 17: leg_wound,
  18: stoning, 19: sticking, 20: gold_theft, 21: item_theft, 22: seduction, 23: teleportation, 24: rust,
  25: confusion, 26: digestion, 27: healing, 28: wrapping, 29: lycanthropy, 30: dexterity_poison,
  31: constitution_poison, 32: intelligence_drain, 33: disease, 34: decay, 35: foocubus_seduction,
  36: hallucination, 37: death, 38: pestilence, 39: famine, 40: sliming, 240: clerical_spell, 241: magic_spell,
  242: random_breath, 252: amulet_theft, 253: curse}
sound: {
  0: silent, 1: bark, 2: mew, 3: roar, 4: growl, 5: squeak, 6: squawk, 7: hiss, 8: buzz, 9: grunt, 10: neigh,
  11: wail, 12: gurgle, 13: burble, 15: shriek, 16: bones, 17: laugh, 18: mumble, 19: imitate, 20: humanoid,
  21: arrest, 22: soldier, 23: guard, 24: djinni, 25: nurse, 26: seduce, 27: vampire, 28: bribe, 29: cuss,
  30: rider, 31: leader, 32: nemesis, 33: guardian, 34: sell, 35: oracle, 36: priest, 37: spell, 38: were, 39: boast}
size: {0: tiny, 1: small, 2: medium, 3: large, 4: huge, 7: gigantic}
resistance: {0: fire, 1: cold, 2: sleep, 3: disintegration, 4: shock, 5: poison, 6: acid, 7: stoning}
flag: {
  0: flies, 1: swims, 2: amorphous, 3: phases, 4: clings, 5: tunnels, 6: needs_pick, 7: conceals, 8: hides,
  9: amphibious, 10: breathless, 11: cannot_pick_up, 12: no_eyes, 13: no_hands, 14: no_limbs, 15: no_head,
  16: mindless, 17: humanoid, 18: animal, 19: slithy, 20: unsolid, 21: thick_hide, 22: lays_eggs, 23: regenerates,
  24: sees_invisible, 25: teleports, 26: controls_teleport, 27: acidic, 28: poisonous, 29: carnivore,
  30: herbivore, 31: metallivore,
  32: no_polymorph, 33: undead, 35: human, 36: elf, 37: dwarf, 38: gnome, 39: orc, 48: male, 49: female, 50: neuter,
  51: proper_name, 52: hostile, 53: peaceful, 54: domestic, 55: wanders, 56: stalks, 57: nasty, 58: strong,
  59: throws_rocks, 60: likes_gold, 61: likes_gems, 62: collects, 63: likes_magic,
  64: wants_amulet, 65: wants_bell, 66: wants_book, 67: wants_candelabrum, 68: wants_artifact, 70: waits_for_you,
  71: lets_you_close, 72: infravision, 73: infravisible}
color: {
  1: red, 2: green, 3: brown, 4: blue, 5: magenta, 6: cyan, 7: gray, 9: orange, 10: bright_green,
  11: yellow, 12: bright_blue, 13: bright_magenta, 14: bright_cyan, 15: white}
