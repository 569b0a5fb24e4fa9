"""Rules: opening, joining, playing, saving and quitting games."""

from msgspec.structs import replace

from tests.invariants.machine import Machine, action
from tests.support.games import bot_move
from whomp.core import View, WhompError
from whomp.core.practice.review import Review
from whomp.saves.match import Terms
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, OpenSeat, Person, TableSpec

GAMES = "propaganda", "capitals"


def some_table(rng, others):
    seats = Person(), *[OpenSeat()] * others, *[BotSeat("hare")] * rng.randint(not others, 1)
    terms = Terms(
        hints=rng.random() < 0.2,
        loading=rng.random() < 0.2,
        days=rng.choice([None, 1]) if others else None,
        clock=rng.choice([0, 0, 60]),
    )
    rules = {"round-limit": "2"} if rng.random() < 0.2 else {}
    if rng.random() < 0.3:
        seats = (*seats, *[BotSeat("hare")] * 2)[:4]
        rules["teams"] = rng.choice(["RB,GY", "RG,BY", "RB"])
    private = rng.random() < 0.5
    return TableSpec(rng.choice(GAMES), seats, "narrows", "campaign", rules, 0.3, terms, private)


class Playing(Machine):
    async def start(self, device, request):
        answer = await self.ask(device, request)
        if isinstance(answer, WhompError):
            self.observer.check_refusal_to_start(device, answer)
            return False
        self.observer.started.add(device.status.id)
        if isinstance(request, ask.Start) and "round-limit" in request.spec.rules:
            self.observer.helped.add(device.status.id)
        return True

    async def play(self, table, turns):
        """Let the people at `table` play that many turns, for as long as it is up to them."""
        seen = set()
        while True:
            await self.world.settle()
            here = [d for d in self.world.connected if d.status and d.status.id == table]
            if (device := next((d for d in here if d.status.deciding), None)) is None:
                return
            game, state = device.game, device.state
            if len(seen := seen | {(state.round, state.turn)}) > turns:
                return
            move = game.format(bot_move("greedy", View(game, state, state.actor)))
            if not await self.does(device, ask.Submit(device.last.revision, state.actor, (move,))):
                return
            del self.story[-1]
            self.observer.movers[table].add(state.actor)
            if device.status.days is not None:  # a slow move that is accepted has been saved
                steps = self.world.server.rooms[table].match.table.history.steps
                shown = steps[: device.last.kept + 1]
                self.observer.promised[f"{table}-auto.whomp"] = [step.move for step in shown]

    async def at_a_table(self, rng):
        """A device that is at a table: usually in an unfinished game, if need be a new one."""
        seated = [device for device in self.world.connected if device.status]
        playing = [device for device in seated if not device.state.over]
        if not playing and rng.random() < 0.8:
            await rng.choice([self._play_alone, self._play_together])(rng)
            seated = playing = [device for device in self.world.connected if device.status]
        devices = playing if playing and rng.random() < 0.7 else seated
        return rng.choice(devices) if devices else None

    @action
    async def play_alone(self, rng):
        await self._play_alone(rng)

    async def _play_alone(self, rng):
        if (device := self.someone(rng)) and await self.start(
            device, ask.Start(some_table(rng, 0))
        ):
            await self.play(device.status.id, rng.randint(0, 6))

    @action
    async def open_a_table(self, rng):
        if device := self.someone(rng):
            await self.start(device, ask.Start(some_table(rng, rng.randint(1, 2))))

    @action
    async def play_together(self, rng):
        await self._play_together(rng)

    async def _play_together(self, rng):
        devices = rng.sample(
            self.world.connected, min(len(self.world.connected), rng.randint(2, 3))
        )
        if len(devices) > 1:
            opener, *others = devices
            if await self.start(opener, ask.Start(some_table(rng, len(others)))):
                table, code = opener.status.id, opener.status.code
                for device in others:
                    await self.ask(device, ask.Join(code or table))
                await self.ask(opener, ask.Begin())
                await self.play(table, rng.randint(0, 12))

    @action
    async def play_the_daily(self, rng):
        if (device := self.someone(rng)) and await self.start(
            device, solo.StartDaily(rng.choice(GAMES))
        ):
            await self.play(device.status.id, rng.randint(0, 4))

    @action
    async def join_or_watch(self, rng):
        tables = [saved.summary for saved in self.observer.saves.values()]
        if (device := self.someone(rng)) and tables:
            table = rng.choice(sorted(tables, key=lambda table: table.saved)[-4:])
            await self.ask(device, ask.Join(table.code or table.id, watch=rng.random() < 0.3))

    @action
    async def sit_down_after_a_look(self, rng):
        device = self.someone(rng)
        may_sit = device and (status := device.status) and status.permissions.allows(Right.SIT)
        if may_sit and await self.does(device, ask.Join(status.code or status.id)):
            await self.world.settle()
            assert any(seat.mine for seat in device.status.seats), "an offered seat is not given"

    @action
    async def move(self, rng):
        if device := await self.at_a_table(rng):
            await self.play(device.status.id, rng.choice([1, 2, 4, 8, 200]))

    @action
    async def take_a_hint(self, rng):
        device = await self.at_a_table(rng)
        if device and await self.does(device, ask.Hint(device.last.revision)):
            self._note_help(device.status.id)

    def _note_help(self, table):
        if not self.world.club.results.has(table):
            saved = self.observer.saves.get(f"{table}-auto.whomp")
            self.observer.helped |= {table} if not (saved and saved.summary.finished) else set()

    @action
    async def chat(self, rng):
        if device := await self.at_a_table(rng):
            status, text = device.status, f"line {len(self.story)}"
            if status.rated and status.begun and not any(seat.mine for seat in status.seats):
                self.observer.asides.add(text)
            await self.ask(device, ask.Chat(text))

    @action
    async def talk_to_the_team(self, rng):
        if device := await self.at_a_table(rng):
            text, status = f"secret {len(self.story)}", device.status
            own = next((number for number, seat in enumerate(status.seats) if seat.mine), 0)
            if room := self.world.server.rooms.get(status.id):  # a second try is not among them
                seats = room.match.seats
                self.observer.secrets[text] = {seats[n].owner for n in device.game.team_of[own]}
            await self.ask(device, ask.Chat(text, for_team=True))
            await self.ask(device, ask.Point(own, rng.choice([None, *range(17)])))

    @action
    async def run_the_table(self, rng):
        if device := await self.at_a_table(rng):
            other, table = rng.choice(self.world.connected).player.name, device.status.id
            requests = ask.Begin(), ask.Pause(rng.random() < 0.7), ask.StartClock(), ask.Leave()
            requests += ask.HandOver(rng.randrange(3)), ask.Invite(other), club.Decline(table)
            await self.ask(device, rng.choice(requests))

    @action
    async def undo(self, rng):
        if device := await self.at_a_table(rng):
            self.observer.may_change.add(f"{device.status.id}-auto.whomp")
            await self.ask(device, ask.Undo(device.last.revision, max(0, device.state.actor)))

    @action
    async def change_a_seat(self, rng):
        if device := await self.at_a_table(rng):
            seat, status = rng.randrange(2), device.status
            holder = BotSeat("owl") if rng.random() < 0.5 else Person()
            is_change = getattr(holder, "bot", "") != status.seats[seat].bot
            if await self.does(device, ask.Reseat(seat, holder)) and is_change:
                self._note_help(status.id)

    @action
    async def resign(self, rng):
        if device := await self.at_a_table(rng):
            if not device.status.begun:
                self.observer.may_change.add(f"{device.status.id}-auto.whomp")
            if await self.does(device, ask.Resign()) and rng.random() < 0.3:
                await self._rematch(device)

    @action
    async def rematch(self, rng):
        if device := await self.at_a_table(rng):
            await self._rematch(device)

    async def _rematch(self, device):
        has_house_rules = device.game.rules.get("round-limit") == "2"
        if await self.does(device, ask.Rematch()):
            self.observer.started.add(device.status.id)
            self.observer.helped |= {device.status.id} if has_house_rules else set()

    # Saves

    async def own_save(self, rng):
        if device := self.someone(rng):
            saves = await device.connection.answer(ask.ListSaves())
            earlier = [save for save in saves if save.entry.summary.kind != "auto"]
            saves = earlier if earlier and rng.random() < 0.6 else saves
            return device, rng.choice(saves).entry if saves else None
        return None, None

    @action
    async def save(self, rng):
        if not (device := await self.at_a_table(rng)):
            return
        request, table = ask.Save(rng.choice(["", "", "Plan", "plan", "other"])), device.status.id
        if isinstance(answer := await self.ask(device, request), Unconfirmed):
            named = self.world.store.named(request.name, device.player.identities)
            self.observer.may_change.add(named.file)
            answer = await self.ask(device, replace(request, confirmed=True))
        self.observer.may_change.add(f"{table}-quick.whomp" if not request.name else "")
        if isinstance(answer, str):
            saved = self.world.store.named(answer, device.player.identities)
            played = self.world.server.rooms[table].match.table.history.steps
            assert saved and saved.summary.actions == len(played), "a save was only claimed"
        await self.play(table, rng.randint(0, 2))
        if isinstance(answer, str) and rng.random() < 0.5:
            await self.world.settle()
            await self.observer.check()
            if rng.random() < 0.5:
                await self.ask(device, rng.choice([ask.Leave(), ask.Resign()]))
                await self.world.settle()
                await self.observer.check()
            await self._resume(device, saved, rng)

    async def go_back(self, device, request, source):
        """Load or play on from an earlier position of the game `source`, agreeing to any cost."""
        at, observer = device.status and device.status.id, self.observer
        if isinstance(answer := await self.ask(device, request), Unconfirmed):
            copies = (
                file for file, s in observer.saves.items() if s.match.id not in observer.started
            )
            observer.may_change |= set(copies) if "replaces" in str(answer) else set()
            answer = await self.ask(device, replace(request, confirmed=True))
        if not isinstance(answer, WhompError):
            now, file = device.status, f"{device.status.id}-auto.whomp"
            if now.id == at or (now.id == source and now.shared):  # which is what loading means
                observer.may_change.add(file)
            return True
        return False

    @action
    async def resume(self, rng):
        device, entry = await self.own_save(rng)
        if entry:
            await self._resume(device, entry, rng)

    async def _resume(self, device, entry, rng):
        save, saves = entry.summary, self.observer.saves
        origin = saves.get(f"{save.id}-auto.whomp")
        is_earlier = save.kind != "auto" and origin and origin.moves != saves[entry.file].moves
        if await self.go_back(device, ask.Resume(entry.file), save.id):
            if is_earlier:
                self._note_help(save.id)
            await self.play(device.status.id, rng.randint(0, 2))

    @action
    async def play_on_from_a_replay(self, rng):
        device, entry = await self.own_save(rng)
        if entry and await self.does(device, ask.OpenReplay(entry.file)):
            request = ask.PlayOn(rng.randint(0, entry.summary.actions))
            if await self.go_back(device, request, None):
                self._note_help(entry.summary.id)

    @action
    async def review_and_try_again(self, rng):
        device, entry = await self.own_save(rng)
        if entry and await self.does(device, ask.OpenReplay(entry.file)):
            review = await self.ask(device, solo.GetReview(rng.choice([None, None, 0, 1])))
            while isinstance(review, Review) and not review.is_done and rng.random() < 0.9:
                review = await self.ask(device, solo.GetReview(review.seat, review.progress))
            if isinstance(review, Review):
                assert entry.summary.finished, "a game that goes on is reviewed"
                assert review.seat in (None, *review.seats), "another's turns are reviewed"
                step = rng.choice([0, *(fork.step for fork in review.mistakes)])
                await self.ask(device, solo.RetryTurn(step))
                await self.ask(device, rng.choice([solo.JudgeRetry(), ask.Save(""), ask.Leave()]))

    @action
    async def delete_a_save(self, rng):
        device, entry = await self.own_save(rng)
        if entry:
            self.observer.may_change.add(entry.file)
            if device.status and rng.random() < 0.7:
                await self.ask(device, ask.Leave())
            await self.ask(device, ask.Delete(entry.file))
