"""Reading what the commands print."""

import json

from tests.support.terminal import whomp


def printed_json(*arguments, **options):
    done = whomp(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def narrowed(actual, expected):
    """`actual` with only the fields that `expected` has: a later release may add others."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: narrowed(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(narrowed, actual, expected))
    return actual
