"""What one player asks of their own record, puzzles, scenarios and daily deals."""

from datetime import date

from whomp.core.practice.puzzle import puzzles_of
from whomp.core.practice.scenario import goal_in_words
from whomp.core.practice.scenario_files import shipped_scenarios
from whomp.core.registry import GAMES, game_type
from whomp.core.text import DAY
from whomp.saves.club.ratings import Skill
from whomp.saves.club.records import record_of
from whomp.saves.club.results import Result
from whomp.tui.protocol import solo as ask
from whomp.tui.protocol.permissions import Right
from whomp.tui.server.club.daily import daily_table, day_at, is_under_way, read_day
from whomp.tui.server.policy.players import Player
from whomp.tui.server.server import Server


def chosen_day(server: Server, player: Player, text: str) -> date:
    today = day_at(server.club.clock.unix())
    if (day := read_day(text) if text else today) != today:
        server.access.permissions(player).require(Right.KNOW_DICE)
    return day


def _is_scenario_of(game: str, scenario_id: str) -> bool:
    shipped = shipped_scenarios().get(scenario_id)
    return shipped is not None and shipped.game.name == game


class SoloRequests:
    def __init__(self, server: Server, player: Player) -> None:
        self._server, self._club, self._player = server, server.club, player
        self._own = player.account_id

    async def answer(self, request: object) -> object:
        is_record = isinstance(request, ask.GetProfile | ask.ListResults | ask.ListScenarios)
        if is_record and not self._server.access.is_hosted:  # a host does this when it starts
            await self._server.count_missed_results()
        match request:
            case ask.GetProfile(name):
                return self._profile(self._account_named(name))
            case ask.ListResults(name, skip):
                return self._results(name, skip)
            case ask.GetSoloSummary():
                return self._summary()
            case ask.ListPuzzles(name):
                game = game_type(name).name
                solved = self._solved(self._own, game)
                return [(puzzle, puzzle.id in solved) for puzzle in puzzles_of(game)]
            case ask.ListScenarios():
                return self._scenarios()
            case ask.GetDailies(text):
                day = chosen_day(self._server, self._player, text)
                return [self._daily(game, day) for game in GAMES]
        raise TypeError(f"no answer to {request!r}")

    def _account_named(self, name: str) -> str:
        return self._club.named(name).id if name else self._own

    def _solved(self, account_id: str, game: str) -> set[str]:
        tried = self._club.puzzles.tried(account_id, game)
        return {puzzle_id for puzzle_id, result in tried.items() if result.solved}

    def _profile(self, account_id: str) -> ask.Profile:
        club, stars = self._club, self._club.stars.of(account_id)
        practice = [
            ask.PracticeRecord(
                game,
                len(self._solved(account_id, game)),
                len(club.puzzles.tried(account_id, game)),
                len(puzzles_of(game)),
                club.puzzles.skill(account_id, game).rating,
                sum(won for key, won in stars.items() if _is_scenario_of(game, key)),
            )
            for game in GAMES
        ]
        records = [record_of(club.database, account_id, self._own, game) for game in GAMES]
        rivalries = club.results.rivalries(account_id, self._own)
        return ask.Profile(account_id, records, practice, rivalries)

    def _results(self, name: str | None, skip: int) -> list[Result]:
        results = self._club.results
        if name is None:
            return results.archive(skip, ask.RESULTS_A_PAGE)
        return results.history(self._account_named(name), self._own, skip, ask.RESULTS_A_PAGE)

    def _summary(self) -> ask.SoloSummary:
        club, own, today = self._club, self._own, day_at(self._club.clock.unix())
        skills = {game: club.ratings.get(own, game, "bots") for game in GAMES}
        tries = [club.dailies.try_of(own, game, str(today)) for game in GAMES]
        return ask.SoloSummary(
            rivals_near={game: (skill or Skill()).modest_rating for game, skill in skills.items()},
            puzzles_solved=sum(len(self._solved(own, game)) for game in GAMES),
            stars=sum(club.stars.of(own).values()),
            dailies_new=tries.count(None),
            dailies_under_way=sum(is_under_way(each, self._server.store) for each in tries if each),
            days_in_a_row=club.dailies.days_in_a_row(own, today),
        )

    def _scenarios(self) -> list[ask.ScenarioInfo]:
        stars = self._club.stars.of(self._own)
        return [
            ask.ScenarioInfo(
                scenario,
                game.name,
                game.board.name,
                goal_in_words(scenario, game),
                stars.get(key, 0),
            )
            for key, (scenario, game, *_) in shipped_scenarios().items()
        ]

    def _daily(self, game: str, day: date) -> ask.DailyDeal:
        server, dailies, deal = self._server, self._club.dailies, daily_table(game, day)
        is_open = server.access.permissions(self._player).allows(Right.KNOW_DICE)
        challenge = server.daily_deals.chosen(deal, is_open)
        own = dailies.try_of(self._own, game, str(day))
        return ask.DailyDeal(
            game,
            str(day),
            deal.game.board.name,
            tuple(deal.rivals),
            challenge.par if challenge else 0,
            dailies.days_in_a_row(self._own, day),
            own,
            is_under_way=own is not None and is_under_way(own, server.store),
            seconds_left=-server.club.clock.unix() % DAY,
            ranking=dailies.ranking(game, str(day)) if server.access.is_hosted else [],
        )
