"""Decodes and encodes each line with the generated pydantic models, for judge.py."""

import json
import sys
from typing import Any

import egoz
from egoz_helpers import get_data
from pydantic import TypeAdapter, ValidationError


def echo(name: str, text: str) -> dict[str, Any]:
    if name == "Envelope":
        data = get_data(egoz.EgoxApiResponse.model_validate_json(text))
        return {"data": egoz.TokenUsage.model_validate(data).model_dump()}
    adapter: TypeAdapter[Any] = TypeAdapter(getattr(egoz, name))
    value = adapter.validate_json(text)
    answer = {"data": json.loads(adapter.dump_json(value, by_alias=True))}
    if name == "AskStreamEvent":
        answer["variant"] = type(value.root).__name__
    return answer


for line in sys.stdin:
    question = json.loads(line)
    try:
        print(json.dumps(echo(question["type"], json.dumps(question["data"]))))
    except ValidationError as error:
        print(json.dumps({"error": str(error)}))
