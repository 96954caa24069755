#!/usr/bin/env python3
"""PyPI's ips-util and python-bps-continued apply our patches to the same bytes as we do, and we apply theirs."""

import io
import random
import re
import sys
import tempfile
from pathlib import Path

import bps.apply  # type: ignore[import-untyped]
import bps.diff  # type: ignore[import-untyped]
import bps.io  # type: ignore[import-untyped]
import ips_util  # type: ignore[import-untyped]

from harness import DEMO, romdelve

COPIER_HEADER = bytes(512)
BLOCK_SIZE = 256


def filled_demo() -> bytes:
    """The demo with noise in its empty space, on which their BPS writer would take quadratic time."""
    chance = random.Random(1)
    return re.sub(b"\0{64,}", lambda empty: chance.randbytes(len(empty[0])), DEMO)


SOURCE = filled_demo()


def targets() -> dict[str, bytes]:
    chance = random.Random(6)
    scattered = bytearray(SOURCE)
    for _ in range(200):
        at, length = chance.randrange(0x8000, len(SOURCE) - 99), chance.randrange(1, 99)
        scattered[at : at + length] = chance.choice([chance.randbytes(length), chance.randbytes(1) * length])
    noise = chance.randbytes(70_000)
    return {
        "scattered changes": bytes(scattered),
        "grown, with moved and repeated data": SOURCE + SOURCE[0xB0000:0xB8000] + noise + noise + bytes(300),
        "shrunk": bytes(scattered[:-0x8000]),
    }


def their_patch(ending: str, target: bytes) -> bytes:
    if ending == "ips":
        return bytes(ips_util.Patch.create(SOURCE, target).encode())
    written = io.BytesIO()
    bps.io.write_bps(bps.diff.diff_bytearrays(BLOCK_SIZE, SOURCE, target), written)
    return written.getvalue()


def their_result(patch: Path, source: bytes) -> bytes:
    if patch.suffix == ".ips":
        return bytes(ips_util.Patch.load(patch).apply(source))
    result = io.BytesIO()
    bps.apply.apply_to_files(io.BytesIO(patch.read_bytes()), io.BytesIO(source), result)
    return result.getvalue()


def ours(patch: Path, output: Path, *flags: str) -> Path:
    romdelve("patch", patch.with_name("source.sfc"), "--allow-modified", "--patch", patch, "-o", output, *flags)
    return output


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "source.sfc").write_bytes(SOURCE)
        for name, target in targets().items():
            for ending in ("ips", "bps"):
                theirs, rewritten = folder / f"theirs.{ending}", folder / f"ours.{ending}"
                theirs.write_bytes(their_patch(ending, target))
                if ours(theirs, folder / "image.sfc").read_bytes() != target:
                    sys.exit(f"{name}: we apply their {ending} wrongly")
                for header, flags in [(b"", []), (COPIER_HEADER, ["--header"])]:
                    if their_result(ours(theirs, rewritten, *flags), header + SOURCE) != header + target:
                        sys.exit(f"{name}: our {ending} {flags} gives them other bytes")
            print(f"{name}: IPS and BPS agree both ways")


if __name__ == "__main__":
    main()
