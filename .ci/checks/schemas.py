#!/usr/bin/env python3
"""Real output follows the schemas in specs/schemas, and has no key that they leave out.

Checks the demo, Debian's SLASH'EM and NetHack, and any files given as arguments.
"""

import json
import sys
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from harness import NETHACK, SLASHEM, romdelve

SCHEMAS = Path("specs/schemas")
SCHEMA_FOLDERS = {"nethack": "slashem", "golden-sun": "golden_sun"}


def closed(schema: dict[str, Any]) -> dict[str, Any]:
    """The published schemas allow more keys, since a later release may add some. Today's output has none."""
    is_object = schema.get("type") == "object" and "properties" in schema
    return {"unevaluatedProperties": False} | schema if is_object else schema


def check(source: str) -> None:
    document = json.loads(romdelve("extract", source, "--format", "json"))
    game = document["source"]["game"]
    for name, rows in document["tables"].items():
        text = (SCHEMAS / SCHEMA_FOLDERS.get(game, game) / f"{name}.schema.json").read_text()
        Draft202012Validator.check_schema(json.loads(text))
        validator = Draft202012Validator(json.loads(text, object_hook=closed))
        for error in validator.iter_errors(document | {"tables": {name: rows}}):
            sys.exit(f"{source}: {error.json_path}: {error.message}")
        if validator.is_valid(document | {"tables": {name: [rows[0] | {"id": "zero"}]}}):
            sys.exit(f"the schema of {name} accepts a row whose id is text")
    print(f"{source}: {len(document['tables'])} table(s) follow their schemas")


def check_example_spec() -> None:
    schema = json.loads(Path("specs/spec.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    for path in [*Path("specs/built-in").glob("*.yaml"), Path("fixtures/spec/pond.yaml"), Path("fixtures/spec/turnip.yaml")]:
        spec = yaml.safe_load(path.read_text())
        Draft202012Validator(schema).validate(spec)
    if Draft202012Validator(schema).is_valid(spec | {"tables": {"items": {"rows": 1}}}):
        sys.exit("the schema of a spec accepts a table with no place and no fields")
    print("the built-in specs and the examples follow their schema")


def check_pages() -> None:
    validator = Draft202012Validator(json.loads(romdelve("show", "--demo", "--format", "schema")))
    for name in ["monster:0", "item:17", "spell:0", "map:3", "character:0"]:
        page = json.loads(romdelve("show", "--demo", name, "--format", "json"))
        validator.validate(page)
        if validator.is_valid(page | {"id": "zero"}):
            sys.exit("the schema of a page accepts an id that is text")
    print("pages follow their schema")


if __name__ == "__main__":
    check_example_spec()
    check_pages()
    for source in ["--demo", SLASHEM, NETHACK, *sys.argv[1:]]:
        check(source)
