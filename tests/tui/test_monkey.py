import pytest

from tests.support.monkey import run_hosted_monkeys, run_monkey
from tests.support.page_monkey import run_page_monkeys


@pytest.mark.parametrize("run", [run_monkey, run_hosted_monkeys, run_page_monkeys])
async def test_random_input_breaks_nothing(home, run):
    """The benchmark of the same name goes on much longer."""
    visits = await run(home, 1, 250)
    assert sum(visits.values()) >= 250 and len(visits) > 3
    assert visits["quit"] < 50, "the monkey is stuck at the way out"
