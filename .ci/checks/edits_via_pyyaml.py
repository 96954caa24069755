#!/usr/bin/env python3
"""An extract that PyYAML has loaded and written again, in each of its styles, is still the same edits.

The demo is used, unless dumps are given as arguments.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from harness import romdelve

STYLES: list[dict[str, Any]] = [
    {},
    {"default_flow_style": True, "width": 60},
    {"default_flow_style": None, "sort_keys": False, "explicit_start": True, "line_break": "\r\n"},
]


def check(source: str, scratch: Path) -> None:
    def image_after(edits: Any, style: dict[str, Any]) -> bytes:
        (scratch / "edits.yaml").write_bytes(yaml.safe_dump(edits, **style).encode())
        romdelve("patch", source, "--edits", scratch / "edits.yaml", "-o", scratch / "out.sfc")
        return (scratch / "out.sfc").read_bytes()

    document = yaml.safe_load(romdelve("extract", source))
    original = image_after({"tables": {}}, {})
    expected = image_after({"tables": {"monsters": [{"id": 1, "name": "No", "hp": 4321}]}}, {})
    assert expected != original
    assert image_after(document, {}) == original, f"{source}: an unedited extract changed the image"
    document["tables"]["monsters"][1].update(name="No", hp=4321)
    for style in STYLES:
        assert image_after(document, style) == expected, f"{source}: {style} gave another image"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for argument in sys.argv[1:] or ["--demo"]:
            check(argument, Path(folder))
