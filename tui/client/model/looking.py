"""The commands that only look: at the map, the log, the rules and the keys."""

from functools import partial

from whomp.core.errors import NotationError
from whomp.core.game import State
from whomp.core.spelling import find_choice, read_choice
from whomp.tui.client.games.luck import luck_report
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.rule_text import rule_lines
from whomp.tui.client.lines import (
    ANY_WIDTH,
    KEY_NAMES,
    Keys,
    Line,
    Span,
    cell,
    cells,
    line,
    spoken,
    text_of,
)
from whomp.tui.client.model.board import BoardSession
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Menu, PageAction, Question
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol.errors import Refused

_MOST_THREATS = 8
_MOST_MOVES = 12  # more are too many to listen to
_DECIDING: Keys = (
    ("arrows, mouse", "move among the territories"),
    ("tab", "go to the next thing to choose; shift+tab goes back"),
    ("enter, click", "choose"),
    ("esc", "step back; so do backspace and a right click"),
    ("e", "end the phase or the turn"),
)


async def next_view(board: BoardSession) -> None:
    board.pictures.next_view()


async def overview(board: BoardSession) -> None:
    if not (board.is_overview or board.needs_overview):
        raise Refused("the whole map is in view")
    board.is_overview = not board.is_overview
    board.move_cursor(board.scene.cursor)


async def find(board: BoardSession) -> None:
    lands = board.scene.board

    async def go(text: str) -> None:
        if not (found := lands.search(text)):
            raise NotationError(f"no territory is called {text}")
        board.move_cursor(found[0])

    def suggest(text: str) -> list[str]:
        return [lands.names[land] for land in lands.search(text)]

    board.client.show(Question(go, 60, title="Find a territory", suggest=suggest))


async def full_log(board: BoardSession) -> None:
    async def page() -> Menu:
        return Menu(title="Armies and log", figure=board.presenter, is_dialog=True)

    await board.client.open(page)


async def luck(board: BoardSession) -> None:
    board.client.tell(luck_report(board.scene), "Luck")


async def menu(board: BoardSession) -> None:
    commands = [
        each for each in board.commands() if each.word not in ("menu", *board.words_in_sight)
    ]
    commands.sort(key=lambda command: command.word != "keys")  # help comes first
    board.client.offer("Menu", list(map(board.client.action, commands)))


async def help(board: BoardSession) -> None:
    presenter, game, is_at_table = board.presenter, board.scene.game, "table" in board.scopes
    rule = presenter.rule_sections()[presenter.topic()]
    if changed := [r.key for r in game.house_rules if game.rules[r.key] != r.words[0]]:
        listed = ", ".join(f"{key}={game.rules[key]}" for key in changed)
        told = "".join(f"- {text}\n" for text in presenter.table_briefing())
        rule = f"{told}\n{rule}\n\n**House rules here:** {listed}"
    keys = [*_DECIDING, *presenter.key_help] if is_at_table else []
    keys += [(KEY_NAMES.get(c.key, c.key), c.label.lower()) for c in board.commands() if c.key]
    rows = (cells(Span(cell(key, 15), "key", touch=""), Span(does, touch="")) for key, does in keys)
    named = [[Span("Keys", "title", touch="")], *rows, []]
    text = [*rule_lines(rule), *named] if is_at_table else [*named, *rule_lines(rule)]
    show_all = partial(all_rules, board.client, type(presenter), presenter.topic())
    more = PageAction("all the rules", show_all, "r")
    board.client.show(Menu(title="Help", text=text, actions=[more], is_dialog=True))


async def all_rules(client: Client, game: type[Presenter[State]], topic: str = "") -> None:
    text = rule_lines(game.rules_file.read_text("utf-8"))
    first = next((at for at, said in enumerate(text) if topic and text_of(said) == topic), 0)
    client.show(Menu(title="Rules", text=text, first_line=first, is_dialog=True))


# In words, for those who do not see the map


async def rules(board: BoardSession, heading: str) -> None:
    sections = board.presenter.rule_sections()
    heading = read_choice("heading", heading or board.presenter.topic(), sections)
    lines = rule_lines(sections[heading])
    board.client.tell([said for said in lines if not text_of(said).startswith("On the map")])


async def armies(board: BoardSession) -> None:
    board.client.tell(board.presenter.standings(), "Armies")


async def news(board: BoardSession) -> None:
    news = board.pictures.news
    title, told, *_ = news.in_full()
    again = [board.client.action(c) for c in board.commands() if c.word == "rewatch" and news.steps]
    text = told or [line("Nothing has happened.")]
    board.client.show(Menu(title=title, text=text, entries=again, is_dialog=True))


async def look(board: BoardSession, name: str) -> None:
    """Describe a territory and its neighbours, a continent or, with no name, the notable lands."""
    lands, view, first = board.scene.board, board.presenter.views()[0], list[Line]()
    if not name:
        others = board.presenter.notable_lands()
    elif not find_choice(name, lands.names) and (continent := find_choice(name, lands.continents)):
        others = list(lands.continents[continent])
    else:
        land = lands.find(name)
        first, others = [line(view.describe(land)[0], ".")], list(lands.neighbours[land])
    board.client.tell([*first, *(line(view.describe(other)[1], ".") for other in others)])


async def threats(board: BoardSession) -> None:
    scene, presenter = board.scene, board.presenter
    if scene.reader is None or not scene.state.round or scene.state.over:
        return board.client.tell([line("There are no threats to you.")], "Threats")
    warnings = [each.wordings[0] for each in presenter.alerts(scene.reader) if not each.is_minor]
    legend = presenter.views()[1].legend(0, ANY_WIDTH, _MOST_THREATS)
    return board.client.tell(
        warnings + [said for said in legend if said not in warnings], "Threats"
    )


async def moves(table: TableSession, name: str) -> None:
    table.require_decision()
    usual = table.presenter.usual_moves(table.scene.board.find(name) if name else None)
    if not usual:
        raise Refused("no move concerns that territory")
    shown = usual if name or len(usual) <= _MOST_MOVES + 1 else [*usual[:_MOST_MOVES], usual[-1]]
    entries = [
        PageAction(f"{spoken(it)} ({move})", partial(table.play, move)) for move, it in shown
    ]
    more = f"There are {len(usual) - len(shown)} more: name a territory after moves."
    table.client.offer("", entries, more if len(shown) < len(usual) else "")
