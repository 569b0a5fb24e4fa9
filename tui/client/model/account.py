"""A hosted player's account: its name, its devices, and deleting it."""

import re
import time
from functools import partial

from whomp.core.text import counted, duration
from whomp.saves.club.codes import LINK_SECONDS, MAX_CODE
from whomp.saves.club.devices import MAX_DEVICE_NAME
from whomp.saves.match import MAX_NAME
from whomp.tui.client.games.listing import age
from whomp.tui.client.games.terms import away_in_words
from whomp.tui.client.lines import Line, Span, bold, cells, column, dim, line
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Menu, PageAction, QrCode, Setter
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused

_NAME_WIDTH, _FINGERPRINT_SHOWN = 24, 23
_NOTES = {
    "link": "shows a code to enter there",
    "code": "that your other device shows",
    "holiday": "from your slow games",
    "remove": "such as one that is lost",
}


async def open_account(client: Client) -> None:
    async def page() -> Menu:
        devices = await client.call(ask.ListDevices())
        rows = [cells("  " + column(each.name, _NAME_WIDTH), _about(each)) for each in devices]
        if not any(each.is_key for each in devices):
            advice = "You are a guest. To become an account, link a device that has an SSH key."
            rows += [[], [Span(advice, "accent")]]
        commands = client.commands("account")
        entries = [client.action(each, line(dim(_NOTES.get(each.word, "")))) for each in commands]
        text = [[], [dim("These open your account:")], *rows]
        name = [bold(client.settings.name)]
        return Menu(title="Account", remark=name, entries=entries, text=text)

    await client.open(page)


def _about(device: ask.DeviceInfo) -> Line:
    used = "this device" if device.in_use else age(time.time() - device.used)
    return [dim(f"{used:16}{device.fingerprint[:_FINGERPRINT_SHOWN]}")]


async def link(client: Client, code: str) -> None:
    if code:
        return await _enter_code(client, code)
    code, url = await client.call(ask.NewLinkCode()), client.greeting.web_url
    how = "Connect from the other device, choose Account, and enter it there."
    lines = [
        line("Your link code: ", Span(code, "title")),
        [],
        line(how, " Or scan this with a phone." * bool(url)),
        line(f"It works once, within {duration(LINK_SECONDS)}."),
        line("Show it to nobody: it gives them your account."),
    ]
    if not url:
        return client.tell(lines, "Link another device")
    figure = QrCode(f"{url}#link={code}", lines)  # a browser sends what follows # to no proxy
    return client.show(Menu(title="Link another device", figure=figure, is_dialog=True))


async def _enter_code(client: Client, code: str) -> None:
    if client.board:
        raise Refused("leave this game first")
    await client.enter_code(code)
    client.say(f"you are {client.settings.name}", "good")


async def ask_for_link(client: Client, code: str = "") -> None:
    text = "The two accounts become one, with all their games and the older one's name."
    if code:  # anyone can send a link
        text += " Go on only if a device of your own showed you this code."
    client.ask("Your link code", partial(_enter_code, client), MAX_CODE, text, code[:MAX_CODE])


async def rejoin(client: Client) -> None:
    client.ask("Your rejoin code", partial(_enter_code, client), MAX_CODE)


async def holiday(client: Client, days: str = "") -> None:
    async def take(text: str) -> None:
        if not (typed := re.fullmatch(r"([0-9]{1,3})( *d(ays?)?)?", text.strip().lower())):
            raise Refused("type a number of days, such as 7")
        await client.call(ask.SetHoliday(int(typed[1])))
        until = (await client.call(ask.GetHoliday())).until
        client.say(f"you are {away_in_words(until) if until else 'not away'}", "good")

    if days:
        return await take(days)
    own = await client.call(ask.GetHoliday())
    now = f"You are {away_in_words(own.until)}; 0 brings you back now. " if own.until else ""
    text = (
        f"{now}While you are away, your deadlines in slow games stand still, and the others see "
        f"until when. You may still move. You have {counted(own.days_left, 'day')} left; "
        "a day that is used comes back after a year."
    )
    return client.ask("Days away, from now", take, 8, text)


async def ask_for_name(client: Client) -> None:
    async def rename(name: str) -> None:
        await client.set_name(name)
        client.say(f"you are {client.settings.name}", "good")

    client.ask("Your name", rename, MAX_NAME, start=client.settings.name)


def _entries(devices: list[ask.DeviceInfo], then: Setter) -> list[PageAction]:
    return [PageAction(each.name, partial(then, each), note=_about(each)) for each in devices]


async def name_device(client: Client) -> None:
    async def ask_for(device: ask.DeviceInfo) -> None:
        rename = partial(ask.RenameDevice, device.id)
        client.ask(device.name, lambda name: client.call(rename(name)), MAX_DEVICE_NAME)

    client.offer("Name a device", _entries(await client.call(ask.ListDevices()), ask_for))


async def remove_device(client: Client) -> None:
    async def confirm(device: ask.DeviceInfo) -> None:
        text = f"Remove {device.name}? It will no longer open your account, or see your tables."
        remove = partial(client.call, ask.RemoveDevice(device.id))
        client.confirm("Remove a device", text, "Remove it", remove)

    if not (others := [each for each in await client.call(ask.ListDevices()) if not each.in_use]):
        raise Refused("the one that you came in with can be removed only from another device")
    client.offer("Remove a device", _entries(others, confirm))


async def delete(client: Client) -> None:
    text = (
        "Your saves, settings and chat go for good, and you resign your games. Results stay, "
        f"under no name. To do it, type {client.settings.name}."
    )
    client.ask("Delete my account", lambda n: client.call(ask.DeleteAccount(n)), MAX_NAME, text)
