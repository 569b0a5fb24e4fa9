"""Parsing JSON, for both of the map formats that are written in it."""

import json
from collections.abc import Callable
from typing import Any

from whomp.core.board.source import Source
from whomp.core.text import sanitized


def parse_json(
    text: str, source: Source, make_object: Callable[[list[tuple[str, Any]]], Any] | None = None
) -> Any:
    try:
        return json.loads(text, object_pairs_hook=make_object)
    except json.JSONDecodeError as error:
        raise source.fault(f"not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise source.fault(sanitized(str(error), 200)) from None
