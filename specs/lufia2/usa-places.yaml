# Where Lufia II (USA) keeps each table that a known hack or an edit moves: its first byte, and the one after its last
# record. Source: the tables as they are read from the release.
attack_names: ["$85:F2D7", "$85:FAB6"]
capsule_cravings: ["$95:FF16", "$95:FFEE"]
cave_blue_chests: ["$94:EEA0", "$94:EEF2"]
cave_consumables: ["$94:F13D", "$94:F17B"]
cave_restoratives: ["$91:FFDC", "$91:FFEE"]
descriptions: ["$97:8000", "$97:B0A1"]
ip_attacks: ["$84:8F10", "$84:9B3E"]
ip_effects: ["$95:F1EF", "$95:FA53"]
items: ["$96:CF69", "$96:FADD"]
monsters: ["$96:85C0", "$96:CF19"]
shops: ["$97:EE9F", "$97:F63B"]
spells: ["$95:FA5B", "$95:FF15"]
