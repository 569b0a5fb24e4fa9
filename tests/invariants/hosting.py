"""Rules: coming and going, accounts and their devices, and what a host does or suffers."""

from tests.invariants.machine import Machine, action, tally
from tests.support.clocks import DAY, HOUR
from whomp.core import WhompError
from whomp.saves.club.backup import restore_backup, write_backup
from whomp.saves.club.codes import rejoin_code_of
from whomp.tui.protocol import club, host
from whomp.tui.protocol import requests as ask
from whomp.tui.server.club.guesses import Guesses


class Hosting(Machine):
    async def host_does(self, request):
        try:
            await self.world.host.answer(request)
        except WhompError as refusal:
            self.story.append(f"host: {request!r} -> {refusal!r}")
            return False
        self.story.append(f"host: {request!r}")
        tally[type(request).__name__] += 1
        return True

    def some_account(self, rng):
        accounts = self.world.club.accounts.all()
        return rng.choice(accounts) if accounts else None

    async def come_back(self, device):
        is_in = await self.world.arrive(device, device.rejoin_code)
        self.story.append(f"{device} {'is let in' if is_in else 'is refused'}")
        return is_in

    def _note_good_code(self, device):
        self.observer.removed.pop(device.credential_id, None)
        self.observer.locked_out.discard(device.credential_id)
        self.observer.struck_off.discard(device.credential_id)

    # Players

    @action
    async def come_or_go(self, rng):
        device = rng.choice(self.world.devices)
        await (self.world.leave(device) if device.connection else self.come_back(device))

    @action
    async def everyone_comes(self, rng):
        for device in self.world.devices[: rng.randint(3, 7)]:
            if not device.connection:
                await self.come_back(device)

    @action
    async def come_by_invitation(self, rng):
        world, device = self.world, rng.choice(self.world.devices)
        if device.connection or world.is_disk_full or await self.come_back(device):
            return
        if await world.arrive(device, await world.host.answer(host.NewInvitation())):
            self.observer.invited.add(device.player.id)
            self._note_good_code(device)

    @action
    async def link(self, rng):
        world, maker, device = self.world, self.someone(rng), rng.choice(self.world.devices)
        if not maker or not isinstance(code := await self.ask(maker, club.NewLinkCode()), str):
            return
        account = world.account_of(maker.credential_id)
        if world.is_closed and maker.name in world.listed and rng.random() < 0.2:
            await self._strike_off(maker)
            await world.settle()
        was_member = not self.observer.objection_to_account(account)
        if not (device.connection or await self.come_back(device)):
            own = world.account_of(device.credential_id) if device.kind != "guest" else None
            is_linked = await world.arrive(device, code)
        else:
            own = world.account_of(device.credential_id)
            is_linked = await self.does(device, club.EnterCode(code))
        if is_linked:
            self._note_good_code(device)
            for linked in world.credentials_of(world.account_of(device.credential_id)):
                self.observer.removed.pop(linked, None)
            assert was_member, "the code of a player who is shut out still works"
            older = min(filter(None, (account, own)), key=lambda each: each.created)
            assert world.account_of(device.credential_id).id == older.id, (
                "the older account is lost"
            )

    @action
    async def clear_cookies_and_rejoin(self, rng):
        world = self.world
        device = rng.choice([each for each in world.devices if each.kind == "browser"])
        former, code = device.credential_id, rejoin_code_of(device.cookie)
        if device.connection:
            await world.leave(device)
        device.clear_cookies()
        world.club.guesses = Guesses()  # or the wrong codes of a long run would be held against it
        account = world.account_of(former)
        may_return = account and account.is_guest and not self.observer.objection(former)
        if await self.come_back(device):
            is_back = await self.does(device, club.EnterCode(code))
        else:
            is_back = await world.arrive(device, code)
        if is_back:
            assert may_return, "the code of a browser that is shut out still works"
            assert world.account_of(device.credential_id).id == account.id
        else:
            assert world.is_disk_full or not may_return, "a guest has no way back"

    @action
    async def remove_a_device(self, rng):
        world, owner = self.world, self.someone(rng)
        if not owner:
            return
        account = world.account_of(owner.credential_id)
        others = sorted(world.credentials_of(account) - {owner.credential_id})
        lost = next((each for each in world.devices if each.credential_id in others), None)
        if not lost:
            return
        await self.ask(owner, club.RemoveDevice(lost.credential_id))
        if lost.credential_id in world.credentials_of(account):
            return
        self.observer.removed[lost.credential_id] = account.id
        if world.is_closed and lost.name in world.listed:
            if self.observer.objection_to_account(account):
                self.observer.invited.add(account.id)
            self.observer.struck_off.add(lost.credential_id)
            self.observer.locked_out.add(lost.credential_id)
        world.check_list_again()
        await world.settle()
        assert owner.connection, "locking out a device has locked out its owner"
        await self._try_old_addresses(lost, account)

    async def _try_old_addresses(self, lost, account):
        own = self.world.club.accounts.identities(account.id)
        codes = dict(lost.table_codes)
        if not lost.connection and await self.come_back(lost):
            for table, code in list(codes.items())[-3:]:
                saved = self.observer.saves.get(f"{table}-auto.whomp")
                if code and saved and own & set(saved.summary.owners):
                    assert not await self.does(lost, ask.Join(code, watch=True)), (
                        "it is no stranger"
                    )

    @action
    async def talk_or_rename(self, rng):
        if device := self.someone(rng):
            name = rng.choice(["Ada", "ada", "Guest", "Dov", "Eli", "Fay"])
            await self.ask(device, rng.choice([club.SayInLobby("hello"), club.SetName(name)]))

    @action
    async def look_at_the_lists(self, rng):
        if device := self.someone(rng):
            await self.observer.check_lists(device, self.some_account(rng).name)

    @action
    async def delete_an_account(self, rng):
        world, device = self.world, self.someone(rng)
        if not device or rng.random() < 0.5:
            return
        name, identities = device.player.name, device.player.identities
        own = (
            f for f, save in self.observer.saves.items() if identities & set(save.summary.owners)
        )
        self.observer.may_change |= set(own)
        request = rng.choice([club.DeleteAccount(name), host.Remove(name)])
        by_host = isinstance(request, host.Remove)
        if await (self.host_does(request) if by_host else self.does(device, request)):
            assert not any(map(world.club.accounts.get, identities)), "the account is still there"
            assert not world.store.entries(identities), "a deleted account has saves"
        else:
            assert world.is_disk_full, "an account cannot be deleted"

    # The host

    async def _strike_off(self, device):
        world = self.world
        world.listed.remove(device.name)
        if device.credential_id in world.came_by_list:
            self.observer.struck_off.add(device.credential_id)
        self._edit_list()

    def _edit_list(self):
        was_full = self.world.is_disk_full
        self.world.set_disk_full(False)  # the list is on another disk
        self.world.write_list()
        self.world.set_disk_full(was_full)
        self.world.check_list_again()

    @action
    async def edit_the_list_of_keys(self, rng):
        world, device = self.world, rng.choice(self.world.devices[:4])
        if world.is_closed and device.name in world.listed:
            await self._strike_off(device)
        elif world.is_closed:
            world.listed.add(device.name)
            if device.credential_id not in self.observer.locked_out:
                self.observer.struck_off.discard(device.credential_id)
            self._edit_list()

    @action
    async def the_host_bans_or_unbans(self, rng):
        banned = [each for each in self.world.club.accounts.all() if each.is_banned]
        if account := rng.choice([*banned, self.some_account(rng)]):
            identities = self.world.club.accounts.identities(account.id)
            self.observer.may_change |= {  # a table that waits, and is left empty, is deleted
                file
                for file, save in self.observer.saves.items()
                if not save.summary.begun and {*filter(None, save.summary.owners)} <= identities
            }
            await self.host_does(host.Ban(account.name, not account.is_banned, rng.random() < 0.5))
            if self.world.club.accounts.get(account.id).is_banned:
                self.observer.banned.add(account.id)
            else:
                self.observer.banned.discard(account.id)

    @action
    async def time_passes(self, rng):
        await self.world.forward(rng.choice([70, 700, 2 * HOUR, DAY + HOUR]))

    @action
    async def the_disk_fills_or_is_freed(self, rng):
        self.world.set_disk_full(not self.world.is_disk_full and rng.random() < 0.5)

    async def _stop_and_start(self, between):
        world, were_here = self.world, self.world.connected
        rooms = {f"{key}-auto.whomp": room.match for key, room in world.server.rooms.items()}
        if losses := await world.stop():
            assert world.is_disk_full, losses
            self.story.append(f"the host is told of {losses}")
        else:  # every game was said to be saved
            for file, match in rooms.items():
                steps = match.table.history.steps if match.terms.begun else []
                self.observer.promised[file] = [step.move for step in steps]
        world.set_disk_full(False)
        between()
        world.start()
        for device in were_here:
            await self.come_back(device)

    @action
    async def restart(self, rng):
        await self._stop_and_start(lambda: None)

    @action
    async def take_a_backup_and_restore_it(self, rng):
        world, file = self.world, self.world.home / "backup.zip"

        def restore():
            write_backup(world.home, file)
            restore_backup(file, world.home)

        if await self.host_does(host.SaveAll()):
            await self._stop_and_start(restore)
