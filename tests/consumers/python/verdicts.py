"""Python's jsonschema gives the right verdict on every vector."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator, FormatChecker

count = 0
for path in Path("schemas/vectors").iterdir():
    for group in json.loads(path.read_text()):
        schema = json.loads(Path(f"schemas/types/{group['description']}.json").read_text())
        Draft202012Validator.check_schema(schema)
        validator = Draft202012Validator(schema, format_checker=FormatChecker())
        for test in group["tests"]:
            assert validator.is_valid(test["data"]) == test["valid"], (group["description"], test)
            count += 1
assert count > 0
print(f"jsonschema agrees on all {count} vectors")
