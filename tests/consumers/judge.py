"""Puts the valid vectors through a program that decodes and encodes them again.

Usage: judge.py KNOWN WORD COMMAND...

The program gets a line of `{"type", "data"}` for each vector, and answers each with a line of
`{"data"}`, plus `"variant"` for a union, or of `{"error"}`. The type `Envelope` asks for the
`TokenUsage` inside an envelope. The vectors that do not come back must be exactly those in KNOWN.
An unknown word in a vocabulary field must decode too, and come back as WORD.
"""

import json
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from typing import Any


def canonical(value: Any) -> Any:
    """The value with timestamps as instants, and booleans kept apart from 0 and 1."""
    if isinstance(value, dict):
        return {key: canonical(member) for key, member in value.items()}
    if isinstance(value, list):
        return [canonical(item) for item in value]
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\dT", value):
        return datetime.fromisoformat(value)
    return ("flag", value) if isinstance(value, bool) else value


def has_new_word(test: dict[str, Any], tags: set[str]) -> bool:
    """Whether a vector is wrong only in a field's word. A tag or `stream` has no vocabulary."""
    field, _, what = test["description"].partition(" is ")
    return what == "an unknown word" and field.split(".")[-1] not in {*tags, "stream"}


def main() -> int:
    known, word, *command = sys.argv[1:]
    openapi = json.loads(Path("schemas/openapi.json").read_text())
    schemas = openapi["components"]["schemas"]
    fields = [field for it in schemas.values() for field in it.get("properties", {}).items()]
    tags = {key for key, field in fields if "const" in field}
    events = schemas["AskStreamEvent"]["discriminator"]["mapping"]
    usage = {"promptTokens": 1, "completionTokens": 2, "totalTokens": 3}
    cases: list[tuple[str, str, Any, Any]] = [
        ("Envelope", "typed data", {"status": "OK", "data": usage}, usage),
        ("TokenUsage", "an unknown key", {**usage, "unknown": 1}, usage),
    ]
    for path in sorted(Path("schemas/vectors").iterdir()):
        for group in json.loads(path.read_text()):
            valid = [test for test in group["tests"] if test["valid"]]
            cases += [(group["description"], t["description"], t["data"], t["data"]) for t in valid]
            for test in (test for test in group["tests"] if has_new_word(test, tags)):
                back = json.loads(json.dumps(test["data"]).replace('"unknown"', json.dumps(word)))
                cases.append((group["description"], test["description"], test["data"], back))

    questions = "".join(json.dumps({"type": case[0], "data": case[2]}) + "\n" for case in cases)
    answers = subprocess.check_output(command, input=questions, text=True).splitlines()
    lost = {}
    for (name, description, _, expected), line in zip(cases, answers, strict=True):
        answer = json.loads(line)
        if description == "an unknown key":
            answer.get("data", {}).pop("unknown", None)
        wanted = {"data": expected}
        if name == "AskStreamEvent":
            wanted["variant"] = events[expected["type"]].split("/")[-1]
        if canonical(answer) != canonical(wanted):
            lost[f"{name}: {description}"] = f"sent {json.dumps(expected)}\n  got {line}"

    listed = {line for line in Path(known).read_text().splitlines() if line and line[0] != "#"}
    for vector in sorted(lost.keys() - listed):
        print(f"newly lost: {vector}\n  {lost[vector]}")
    for vector in sorted(listed - lost.keys()):
        print(f"no longer lost, so take it out of {known}: {vector}")
    print(f"{len(cases) - len(lost)} of {len(cases)} payloads came back the same")
    return int(lost.keys() != listed)


if __name__ == "__main__":
    sys.exit(main())
