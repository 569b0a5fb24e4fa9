"""Rules: scenarios, leagues and holidays."""

from tests.invariants.machine import action
from tests.invariants.playing import GAMES, Playing
from whomp.saves.club.leagues import LeagueTerms
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as ask


class Seasons(Playing):
    @action
    async def play_a_scenario(self, rng):
        request = solo.StartScenario(rng.choice(["harvest", "crossing", "relief"]))
        if (device := self.someone(rng)) and await self.start(device, request):
            self.observer.helped.add(device.status.id)
            await self.play(device.status.id, rng.choice([0, 2, 20]))

    @action
    async def start_a_league(self, rng):
        devices = rng.sample(self.world.connected, len(self.world.connected))
        name, seats = f"League {len(self.story)}", rng.choice([2, 2, 3])
        request = club.CreateLeague(
            LeagueTerms(name, rng.choice(GAMES), map="narrows", seats=seats)
        )
        if devices and isinstance(key := await self.ask(devices[0], request), str):
            for device in devices[1:]:
                await self.ask(devices[0], club.InviteToLeague(key, device.player.name))
                await self.ask(device, club.JoinLeague(key))
            await self.ask(rng.choice(devices[:1] * 3 + devices), club.BeginLeague(key, True))

    @action
    async def play_a_fixture(self, rng):
        tables = [s.summary for s in self.observer.saves.values() if s.match.terms.league]
        if tables := [table for table in tables if not table.finished]:
            table = rng.choice(tables)
            for device in self.world.connected:
                await self.ask(device, ask.Join(table.id))
            await self.play(table.id, rng.choice([3, 10, 200]))

    @action
    async def join_start_or_leave_a_league(self, rng):
        if (device := self.someone(rng)) and (leagues := self.world.club.leagues.all()):
            league = rng.choice(leagues)
            requests = club.JoinLeague(league.code), club.BeginLeague(league.id, True)
            await self.ask(device, rng.choice([*requests, club.LeaveLeague(league.id, True)]))
            await self.ask(device, club.GetLeague(league.id))

    @action
    async def go_on_holiday_or_come_back(self, rng):
        if device := self.someone(rng):
            await self.ask(device, club.SetHoliday(rng.choice([0, 1, 20])))
