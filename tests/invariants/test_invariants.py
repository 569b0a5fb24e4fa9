"""Players and a host do things in any order, and the invariants hold after each step."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.invariants.hosting import Hosting
from tests.invariants.seasons import Seasons


class Club(Seasons, Hosting):
    pass


def run_club(runs, steps, **more):
    # Ids and dice are the server's own, so a failure may not repeat: its story is printed instead.
    chosen = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        **more,
    )
    run_state_machine_as_test(Club, settings=chosen)


def test_the_invariants_hold_whatever_players_and_the_host_do():
    run_club(runs=12, steps=50)
