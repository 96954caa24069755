"""What the checks share: running romdelve, and their inputs."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

DEMO = Path("fixtures/demo/demo.sfc").read_bytes()
SLASHEM = "/usr/lib/games/slashem/slashem"
NETHACK = "/usr/lib/games/nethack/nethack-console"
NAME_WIDTH = 13


def attempt(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["ROMDELVE"], *arguments], capture_output=True, text=True)


def romdelve(*arguments: str | Path, highest_status: int = 0) -> str:
    """What the command prints. If it fails, the check ends with its message."""
    run = attempt(*arguments)
    if not 0 <= run.returncode <= highest_status:
        sys.exit(f"{arguments} exited with {run.returncode}: {run.stderr}")
    return run.stdout


def extracted_tables(*arguments: str | Path) -> Any:
    return json.loads(romdelve("extract", *arguments, "--format", "json"))["tables"]


def renamed_demo(names: list[str]) -> bytes:
    """The demo with these names for its first monsters."""
    image = DEMO
    for monster, name in zip(extracted_tables("--demo", "--table", "monsters")["monsters"], names):
        image = image.replace(monster["name"].ljust(NAME_WIDTH).encode(), name.ljust(NAME_WIDTH).encode())
    return image
