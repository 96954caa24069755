# Where Lufia II (USA) keeps each table that a known hack or an edit moves: its first byte, and the one after its last
# record. Source: the tables as they are read from the release.
attack_names: ["$80:8000", "$80:8000"]
capsule_cravings: ["$80:8000", "$80:8000"]
cave_blue_chests: ["$80:8000", "$80:8000"]
cave_consumables: ["$80:8000", "$80:8000"]
cave_restoratives: ["$80:8000", "$80:8000"]
descriptions: ["$80:8000", "$80:8000"]
ip_attacks: ["$80:8000", "$80:8000"]
ip_effects: ["$80:8000", "$80:8000"]
items: ["$80:8000", "$80:8000"]
monsters: ["$80:8000", "$80:8000"]
shops: ["$80:8000", "$80:8000"]
spells: ["$80:8000", "$80:8000"]
