"""The story of a finished game: who won and how, its course, and what decided it."""

from functools import cached_property

from whomp.core.game import State
from whomp.tui.client.games.log import result
from whomp.tui.client.games.luck import deviation, verdict
from whomp.tui.client.games.presenter import Banner, Presenter
from whomp.tui.client.games.scenarios import stars_won
from whomp.tui.client.lines import Line, Wordings, dim, joined, line
from whomp.tui.protocol.updates import DailyStatus


def main_event(presenter: Presenter[State], turn_start: int, seat: int) -> Wordings:
    """Return the biggest thing that the seat's team did in a turn, if it did anything."""
    scene = presenter.scene
    stop = next((start + 1 for start in scene.turn_starts if start > turn_start), scene.shown)
    digest = presenter.digest(scene.events_of_turns(range(turn_start, stop)), None)
    members = list(map(scene.who, scene.game.team_of[seat]))
    return next((item for item in (*digest.major, *digest.minor) if item[0][0] in members), [])


class Ending:
    def __init__(self, presenter: Presenter[State]) -> None:
        self._presenter, self.scene = presenter, presenter.scene
        self.series, self._ranking = presenter.course()
        self.firsts = [team[0] for team in self.scene.game.teams]  # each has a band of the chart

    def banner(self) -> Banner:
        scene, winners = self.scene, self.scene.winners
        own = [number for number, seat in enumerate(scene.status.seats) if seat.mine]
        word = "Victory" if set(own) & set(winners) else "Defeat" if own else "The end"
        if scene.status.called_off:
            return Banner("No game", next(iter(own), 0), result(self._presenter))
        how = self._presenter.narrate(scene.steps[-1][-1:], False) if scene.steps else []
        when = [] if scene.scenario else [[dim(f"Round {scene.state.round}.")]]  # it counts its own
        text = joined(" ", [result(self._presenter), *how, *when])
        return Banner(word, min(range(scene.game.players), key=scene.place), text)

    def result_notes(self) -> list[str]:
        """Return the `solo_result`, or else what the game counted for, and any offer."""
        notes, steps = self.scene.notes, len(self.scene.steps)
        since = (note.text for note in notes if note.step >= steps and note.kept)
        return self.solo_result() or [*self.scene.status.result_notes, *since][:2]

    def solo_result(self) -> list[str]:
        """Return a scenario's stars, or a daily deal's result."""
        if self.scene.scenario:
            return stars_won(self.scene, self.scene.scenario)
        daily = self.scene.status.activity
        return [daily.to_share] if isinstance(daily, DailyStatus) and daily.score else []

    @cached_property
    def facts(self) -> list[tuple[str, Wordings]]:
        """What decided the game, each under its label."""
        if self.scene.status.called_off:
            return []
        facts = (self._turning_point(), self._presenter.highlight(), self._luck())
        return list(filter(None, facts))

    def facts_in_full(self) -> list[Line]:
        return [line(f"{label}: ", wordings[0]) for label, wordings in self.facts]

    def _turning_point(self) -> tuple[str, Wordings] | None:
        """Describe the turn after which the winner led for good, or else their biggest gain."""
        scene = self.scene
        teams = {scene.game.team_of[seat] for seat in scene.winners}
        if not scene.turn_starts or scene.ended_early or len(teams) != 1:
            return None
        winner = scene.winners[0]
        others = [self._ranking[seat] for seat in scene.game.rivals_of(winner)]
        leads = [own - max(rest) for own, *rest in zip(self._ranking[winner], *others, strict=True)]
        if not any(leads):
            return None
        turns = range(len(leads) - 1)
        took_over = [turn for turn in turns if leads[turn] <= 0 < leads[turn + 1] and leads[-1] > 0]
        turn = took_over[-1] if took_over else max(turns, key=lambda t: leads[t + 1] - leads[t])
        start, *later = scene.turn_starts[turn : turn + 2]
        when = line(f"Round {scene.turn_began(start).round}: ")
        lead = line("It was ", scene.team(winner), "'s biggest gain.")
        if not later:
            lead = line("That won the game.")
        elif took_over:
            lead = line(scene.team(winner), " led from then on.")
        events = main_event(self._presenter, start, winner)
        wordings = [line(when, event, " ", lead) for event in events]
        return "Turning point", [*wordings, *(when + event for event in events), when + lead]

    def _luck(self) -> tuple[str, Wordings]:
        scene = self.scene
        tallies = [own[0] for own in scene.game.luck(scene.events())]
        striking = [seat for seat, tally in enumerate(tallies) if abs(deviation(tally)) >= 1]
        striking.sort(key=lambda seat: -abs(deviation(tallies[seat])))
        said = [line(scene.who(seat), " was ", verdict(tallies[seat]), ".") for seat in striking]
        wordings = [joined(" ", said[:count]) for count in range(len(said), 0, -1)]
        return "Luck", wordings or [line("Nobody's dice were out of the ordinary.")]
