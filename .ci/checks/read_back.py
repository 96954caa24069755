#!/usr/bin/env python3
"""PyYAML reads our YAML as the same data as our JSON, whatever the names in the image look like."""

import json
import sys
import tempfile
from pathlib import Path

import yaml

from harness import SLASHEM, extracted_tables, renamed_demo, romdelve

# Each is another type, or syntax, in YAML 1.1 or inside a {flow: map}.
AWKWARD_NAMES = [
    *"No on OFF y Null ~ true 12:30 1:2:3.5 190:20:30 = << 1_000 1_ 0o17 010 0x_1F 0b1 1e3 1. .5 -.inf .NaN".split(),
    *"2001-01-01 2001-1-1 ? ?x x? a?b - -x --- ... : :x x: [x] x] {x} x} a,b , # !x &x *x | > % @x `x ' \" \\".split(),
    *["a: b", "a #b", "- x", "? x", " x", "it's", "+1", "1__0.0_"],
]
COMMANDS = [
    "verify",
    "tables",
    "extract",
    "diff --demo",
    "cave rng --count 4",
    "cave pick --floor 1 --count 9",
    "cave lineup --formation 3 --party-size 4",
    "cave floor --floor 30",
    "cave odds --floors 8-9 --party-size 4",
    "cave search --has formation:0 --floor 1 --skips 0-20",
    "cave stats --floor 1 --skips 0-20",
]
OTHER_COMMANDS = [
    "addr $94:D95C",
    "cave where --demo monster:23",
    "rogue hit --armor-class 3",
    "rogue spawns --depth 9",
    f"extract {SLASHEM}",
    f"slashem difficulty {SLASHEM}",
    f"slashem spawns {SLASHEM} --depth 30 --player-level 14",
]


def printed(arguments: list[str], form: str) -> str:
    # A diff that finds a difference exits with 1.
    return romdelve(*arguments, "--format", form, highest_status=1)


def check(arguments: list[str]) -> str:
    """Compares as JSON text, since in Python True == 1 and 1 == 1.0."""
    from_json = json.dumps(json.loads(printed(arguments, "json")), indent=0)
    from_yaml = json.dumps(yaml.safe_load(printed(arguments, "yaml")), indent=0, default=repr)
    for expected, found in zip(from_json.splitlines(), from_yaml.splitlines(), strict=True):
        if expected != found:
            sys.exit(f"{arguments}: JSON has {expected} where PyYAML reads {found}")
    return from_json


def main() -> None:
    monsters = len(extracted_tables("--demo", "--table", "monsters")["monsters"])
    with tempfile.TemporaryDirectory() as scratch:
        rom = Path(scratch, "renamed.sfc")
        for first in range(0, len(AWKWARD_NAMES), monsters):
            names = AWKWARD_NAMES[first : first + monsters]
            rom.write_bytes(renamed_demo(names))
            everything = "".join(check([*command.split(), str(rom), "--allow-modified"]) for command in COMMANDS)
            for name in names:
                if everything.count(f'"name": {json.dumps(name)}') < 3:
                    sys.exit(f"the name {name!r} did not reach the output as a row and as a reference")
    for command in OTHER_COMMANDS:
        check(command.split())
    print(f"{len(AWKWARD_NAMES)} awkward names and {len(COMMANDS + OTHER_COMMANDS)} commands read back")


if __name__ == "__main__":
    main()
