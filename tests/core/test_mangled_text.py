"""Whatever a parser is given, it refuses with a message or returns something playable."""

import pytest

from tests.support.mangled import PARSERS


@pytest.mark.parametrize("attempt", PARSERS)
def test_mangled_text_is_refused_or_playable(attempt):
    """The benchmark `fuzz` goes on much longer."""
    assert {attempt(seed) for seed in range(400)} == {True, False}
