#!/usr/bin/env python3
"""Debian's SLASH'EM and NetHack give the figures that their own routines do. They are read, never started.

Other builds of SLASH'EM 0.0.7E7F3 or NetHack 3.6.6 may be given as arguments.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from harness import NETHACK, SLASHEM, attempt, romdelve

# Monsters, the sum of their difficulties, and Demogorgon's.
DIFFICULTIES = {"slashem": (612, 7489, 59), "nethack": (382, 4118, 57)}
# Species and total weight, from each game's own routine in a CPU emulator.
SPAWNS = {
    "--depth 1 --player-level 1": {"slashem": (10, 25), "nethack": (9, 21)},
    "--depth 2 --player-level 1": {"slashem": (25, 54), "nethack": (9, 21)},
    "--depth 5 --player-level 4": {"slashem": (105, 225), "nethack": (59, 110)},
    "--depth 10 --player-level 8": {"slashem": (235, 455), "nethack": (172, 290)},
    "--depth 25 --player-level 14": {"slashem": (284, 473), "nethack": (185, 283)},
    "--depth 45 --player-level 20 --gehennom": {"slashem": (141, 196), "nethack": (128, 183)},
    "--depth 5 --player-level 4 --alignment lawful": {"slashem": (111, 311), "nethack": (64, 235)},
    "--depth 5 --player-level 4 --alignment neutral": {"slashem": (111, 419), "nethack": (64, 404)},
    "--depth 5 --player-level 4 --alignment chaotic": {"slashem": (111, 333), "nethack": (64, 246)},
}


def ask(*arguments: str | Path) -> Any:
    result = attempt(*arguments, "--format", "json")
    expect(arguments, (result.returncode, result.stderr), (0, ""))
    return json.loads(result.stdout)


def expect(what: object, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found}, wanted {wanted}")


def check_rules(game: str, file: str | Path) -> None:
    monsters = ask(game, "difficulty", file)["monsters"]
    expect(f"{file}: mismatches", [row for row in monsters if row["difficulty"] != row["stored"]], [])
    demogorgon = ask(game, "difficulty", file, "--monster", "demogorgon")["monsters"][0]["difficulty"]
    expect(file, (len(monsters), sum(row["difficulty"] for row in monsters), demogorgon), DIFFICULTIES[game])
    for flags, wanted in SPAWNS.items():
        weights = [row["weight"] for row in ask(game, "spawns", file, *flags.split())["monsters"]]
        expect(f"{file} {flags}", (len(weights), sum(weights)), wanted[game])
    troll = ask(game, "spawns", file, *"--monster troll --depth 1-10 --player-level 8".split())["depths"]
    total = SPAWNS["--depth 10 --player-level 8"][game][1]
    expect(f"{file}: a troll, of frequency 2", (troll[0]["chance"], troll[-1]["chance"]), (0, 2 / total))


def check_editing(game: str, executable: str, table: Path) -> None:
    """Another program loads the table and saves it again, with aliases for what a copied row shares."""
    document = yaml.safe_load(romdelve("extract", executable))
    table.write_text(yaml.safe_dump(document))
    check_rules(game, table)
    monsters = document["tables"]["monsters"]
    monsters.append(monsters[0] | {"id": len(monsters), "name": "giant aunt", "level": 12, "stored_difficulty": None})
    table.write_text(yaml.safe_dump(document))
    expect("a giant ant of level 12", ask(game, "difficulty", table)["monsters"][-1]["difficulty"], 14)


def check_refusal(file: str | Path, cause: str) -> None:
    result = attempt("slashem", "difficulty", file)
    expect(f"{file}: {result.stderr}", (result.returncode, cause in result.stderr), (2, True))


def main(scratch: Path) -> None:
    for executable in [SLASHEM, NETHACK, *sys.argv[1:]]:
        game = ask("verify", executable)["game"]
        check_rules(game, executable)
        check_editing(game, executable, scratch / "table.yaml")
        (scratch / "cut").write_bytes(Path(executable).read_bytes()[:-100])
        check_refusal(scratch / "cut", "cut short")
        print(f"{executable}: all {DIFFICULTIES[game][0]} difficulties and {len(SPAWNS)} spawn totals hold")
    check_refusal("/usr/games/slashem", SLASHEM)
    check_refusal("/usr/games/nethack-console", NETHACK)
    check_refusal("/usr/lib/games/slashem/recover", "another program")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
