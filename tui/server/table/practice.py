"""Rooms for a lesson, a puzzle, a turn that is tried again, or a look. None is saved as a game."""

from functools import partial

from msgspec.structs import replace

from whomp.ai.rivals import RIVALS
from whomp.ai.roster import STAND_IN
from whomp.core.game import State
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import valid_values
from whomp.core.practice.puzzle import Puzzle, PuzzleTable
from whomp.core.practice.retry import RetryTable
from whomp.core.practice.script import Lesson, ScriptedTable
from whomp.core.table import Table
from whomp.saves.club.ratings import rating_change
from whomp.saves.club.reviews import Mistake
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match, Seat, Terms
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.updates import PuzzleStatus, RetryStatus, Status
from whomp.tui.server.policy.players import Player
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.services import Services

_NOT_IN_PRACTICE = set(Right) - {Right.HINT}


class PracticeRoom(Room):
    is_kept = False
    refused, why = _NOT_IN_PRACTICE - {Right.UNDO}, "that is for real games"

    def __init__(self, table: Table[State], seat: int, player: Player, services: Services) -> None:
        seats = [Seat(name, STAND_IN) for name in SEAT_NAMES[: table.game.players]]
        seats[seat] = Seat(SEAT_NAMES[seat], owner=player.id)
        super().__init__(Match(table, seats, terms=Terms(opener=player.id)), services)

    def permissions(self, player: Player) -> Permissions:
        return Permissions(dict.fromkeys(self.refused, self.why))


class LookingRoom(Room):
    """A finished game from a file that is not this program's to write."""

    is_kept = False

    def permissions(self, player: Player) -> Permissions:
        refused = dict.fromkeys((Right.SAVE, Right.CHAT), "this is only a look at a finished game")
        return Permissions({**super().permissions(player).refusals, **refused})


class LessonRoom(PracticeRoom):
    refused, why = _NOT_IN_PRACTICE, "that is for real games; the lesson keeps to its script"

    def __init__(self, lesson: Lesson, stage: int, player: Player, services: Services) -> None:
        lesson.check()
        self._table = ScriptedTable(lesson)
        self._table.play_until(stage)
        super().__init__(self._table, 0, player, services)

    def known_hint(self) -> tuple[str, ...]:
        return tuple(self._table.wanted)

    def status_for(self, player: Player) -> Status:
        return replace(super().status_for(player), activity=self._table.progress)


class PuzzleRoom(PracticeRoom):
    def __init__(self, puzzle: Puzzle, player: Player, services: Services) -> None:
        self._puzzle, self._account = puzzle, player.account_id
        self._table = table = PuzzleTable(puzzle.pose(), puzzle.solution)
        super().__init__(table, table.goal.seat, player, services)
        self._rating_before = self._rating = self._own_rating()
        results, now = self._club.puzzles, self._club.clock.unix()
        self._was_helped = results.knows_answer(self._account, puzzle, now)
        self._is_recorded = False
        self._is_first_try = puzzle.id not in results.tried(self._account, puzzle.game)

    def _own_rating(self) -> float:
        return self._club.puzzles.skill(self._account, self._puzzle.game).rating

    def _record(self, solved: bool, shown: bool = False) -> None:
        if shown or not self._is_recorded:
            self._is_recorded = True
            try:
                club, now = self._club, self._club.clock.unix()
                club.accounts.create_if_local(self._account, now)
                if shown:
                    club.puzzles.note_shown(self._account, self._puzzle, now)
                else:
                    club.puzzles.record(self._account, self._puzzle, solved, now)
                self._rating = self._own_rating()
            except SaveError as error:
                self.log_unsaved(f"This result is not kept: {error}.", important=True)

    def known_hint(self) -> tuple[str, ...]:
        table, made = self._table, len(self._table.moves)
        if table.moves != table.best[:made]:
            raise Refused("the answer begins another way: press r to start again")
        self._was_helped = True
        self._record(solved=False, shown=True)
        self.publish()
        return tuple(self._puzzle.solution[made:])

    def play_answer(self) -> None:
        self.play(self._table.goal.seat, self.known_hint(), {})

    def on_game_changed(self) -> None:
        if verdict := self._table.verdict:
            self._record(verdict.solved)
        super().on_game_changed()

    def status_for(self, player: Player) -> Status:
        puzzle, before, now = self._puzzle, self._rating_before, self._rating
        puzzle_status = PuzzleStatus(
            puzzle.id,
            puzzle.goal,
            self._table.goal.about,
            puzzle.rating,
            own_rating=f"{now:.0f}" if now == before else rating_change(before, now),
            verdict=self._table.verdict,
            was_helped=self._was_helped,
            is_first_try=self._is_first_try,
        )
        return replace(super().status_for(player), activity=puzzle_status)


class RetryRoom(PracticeRoom):
    def __init__(
        self, original: Match, mistake: Mistake, is_puzzle: bool, player: Player, services: Services
    ) -> None:
        game = original.table.game
        self.table = table = RetryTable(game, game.parse_position(mistake.position), mistake.better)
        self.mistake, self.is_puzzle = mistake, is_puzzle
        self.was_helped = self.is_repeated = False
        self._afresh = partial(RetryRoom, original, mistake, is_puzzle, player, services)
        super().__init__(table, table.start.turn, player, services)
        for seat, before in zip(self.match.seats, original.seats, strict=True):
            seat.name = before.name
            if seat.bot and before.bot in RIVALS:
                seat.bot = before.bot
        orders = valid_values(game.standing_orders, player.settings.orders)
        self.match.seats[table.start.turn].orders = orders

    def again(self) -> "RetryRoom":
        room: RetryRoom = self._afresh()
        room.is_repeated, room.was_helped = True, self.was_helped
        return room

    def known_hint(self) -> tuple[str, ...] | None:
        self.was_helped, made, better = True, self.table.turn.moves, self.table.better
        return better[len(made) :] or None if better[: len(made)] == made else None

    def status_for(self, player: Player) -> Status:
        table = self.table
        retry = RetryStatus(table.start.round, not table.goes_on, self.is_puzzle, self.was_helped)
        return replace(super().status_for(player), activity=retry)
