#!/usr/bin/env python3
"""Debian's sqlite3 loads our SQL with foreign keys on, and then holds the same data as our JSON.

Other games may be given as arguments, each as the words that `extract` needs, such as "game.sfc --spec game.yaml".
"""

import math
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import NETHACK, SLASHEM, extracted_tables, renamed_demo, romdelve

GAMES = ["--demo", "fixtures/spec/turnip.sfc --spec fixtures/spec/turnip.yaml", SLASHEM, NETHACK]
# Each is syntax, a number or a command to sqlite3 if it is not quoted properly.
AWKWARD_NAMES = ["it's", "');DROP x;--", "007", "1e3", "NULL", '"a"', "/* a", "a\\", ".quit", "go", "x'00'"]

# An SQL table, the values of its primary key, and the other cells.
Row = tuple[str, tuple[int | str, ...], dict[str, Any]]


def extract_sql(game: list[str], *arguments: str) -> str:
    return romdelve("extract", *game, "--format", "sql", *arguments)


def load(sql: str, file: Path) -> sqlite3.Connection:
    file.unlink(missing_ok=True)
    script = f"PRAGMA foreign_keys = ON;\n{sql}PRAGMA foreign_key_check;\n"
    run = subprocess.run(["sqlite3", "-bail", file], input=script, capture_output=True, text=True)
    if run.returncode != 0 or run.stdout or run.stderr:
        sys.exit(f"sqlite3 says: {run.stdout}{run.stderr}")
    database = sqlite3.connect(file)
    database.row_factory = sqlite3.Row
    return database


def expected_rows(tables: set[str], table: str, keys: tuple[int | str, ...], entry: Any) -> Iterator[Row]:
    """The rows that the manual promises for one row of JSON, or one entry of a list."""
    cells: dict[str, Any] = {}
    pending: list[tuple[list[str], Any]] = [([], entry)]
    while pending:
        path, value = pending.pop()
        name = "_".join(path) or "value"
        if isinstance(value, list) or isinstance(value, dict) and path and f"{table}_{name}" in tables:
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from expected_rows(tables, f"{table}_{name}", (*keys, key), inner)
        elif isinstance(value, dict):
            is_listed_ref = not path and len(keys) > 1 and set(value) == {"id", "name"}
            pending += [(["ref", key] if is_listed_ref else [*path, key], part) for key, part in value.items()]
        elif value is not None:
            cells["id_2" if name == "id" and len(keys) > 1 else name] = value
    yield table, keys, cells


def is_same(stored: Any, value: Any) -> bool:
    # SQLite's reading of a decimal number may be off in the last bit.
    if isinstance(value, float):
        return isinstance(stored, float) and math.isclose(stored, value, rel_tol=1e-15)
    return bool(stored == value) and isinstance(stored, str) == isinstance(value, str)


def compare(database: sqlite3.Connection, document: dict[str, list[Any]]) -> int:
    tables = {row["name"] for row in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    stored: dict[tuple[str, tuple[int | str, ...]], dict[str, Any]] = {}
    for table in tables:
        key_columns = [row["name"] for row in database.execute(f'PRAGMA table_info("{table}")') if row["pk"]]
        for row in database.execute(f'SELECT * FROM "{table}"'):
            stored[table, tuple(row[column] for column in key_columns)] = dict(row)
    counts: Counter[str] = Counter()
    for name, rows in document.items():
        for table, keys, cells in (found for row in rows for found in expected_rows(tables, name, (row["id"],), row)):
            found = stored.pop((table, keys))
            others = list(found)[len(keys) :]
            wrong = [column for column, value in cells.items() if not is_same(found.get(column), value)]
            wrong += [it for it in others if it not in cells and found[it] is not None and not it.endswith("_count")]
            if wrong:
                sys.exit(f"{table} {keys}: {wrong} differ: JSON has {cells}, and SQL {found}")
            counts[table] += 1
    if stored:
        sys.exit(f"SQL has rows that JSON lacks, such as {next(iter(stored))}")
    return counts.total()


def check(game: list[str], scratch: Path) -> sqlite3.Connection:
    document = extracted_tables(*game)
    with tempfile.TemporaryDirectory() as folder:
        extract_sql(game, "-o", folder)
        files = [Path(folder, f"{table}.sql").read_text() for table in sorted(document)]
    compare(load("".join(files), scratch / "files.db"), document)
    subset = list(document)[::-2]
    sql = extract_sql(game, "--table", ",".join(subset))
    compare(load(sql, scratch / "subset.db"), {table: document[table] for table in subset})
    database = load(extract_sql(game), scratch / "whole.db")
    print(f"{game[0]}: {compare(database, document)} rows agree")
    return database


def check_demo(scratch: Path) -> None:
    """With awkward names, the names come back, and the foreign keys are there and bite."""
    (scratch / "renamed.sfc").write_bytes(renamed_demo(AWKWARD_NAMES))
    database = check([str(scratch / "renamed.sfc"), "--allow-modified"], scratch)
    names = [row["name"] for row in database.execute("SELECT name FROM monsters ORDER BY id")]
    if names[: len(AWKWARD_NAMES)] != AWKWARD_NAMES:
        sys.exit(f"the names came back as {names}")
    database.execute("DELETE FROM items")
    database.execute("DELETE FROM monsters")
    broken = {row["table"] for row in database.execute("PRAGMA foreign_key_check")}
    if missing := {"shops_items", "chests", "formations_slots", "cave_floors_formations_monsters"} - broken:
        sys.exit(f"{missing} have no foreign key")


def main(scratch: Path) -> None:
    for game in GAMES + sys.argv[1:]:
        check(game.split(), scratch).close()
    check_demo(scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
