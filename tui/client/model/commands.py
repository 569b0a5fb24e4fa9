"""Every command. The menus, the key bars, the help and the words of plain text all come from here.

A handler is named, not imported, so that the menu need not wait for the games' code. It takes the
`Board` if its command is for one, and otherwise the `Client`; and then any typed `argument`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from whomp.tui.protocol.permissions import Right

Face = Literal["terminal", "plain", "web"]
# Where a command applies. A board says which of all but the first two it is now.
Scope = Literal[
    "menu", "account", "board", "table", "waiting", "ending", "link", "other turns", "daily result",
    "puzzle", "repeatable", "scenario", "replay", "study",
]  # fmt: skip


class Command(NamedTuple):
    word: str
    keys: str  # parted by blanks; the first is the one that is shown
    label: str
    handler: str  # as module.function, within this package
    scope: Scope
    right: Right | None = None
    argument: str = ""  # what may be typed after its word, which its handler then takes
    given: tuple[object, ...] = ()  # for the handler, too
    brief: str = ""  # for a key bar, if its word will not do
    exempt: Mapping[Face, str] = {}  # the faces that do not offer it, each with the reason

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]


@cache
def commands_of(face: Face, scopes: tuple[Scope, ...]) -> tuple[Command, ...]:
    return tuple(each for each in COMMANDS if each.scope in scopes and face not in each.exempt)


def resolve(handler: str) -> Callable[..., Any]:
    module, _, name = handler.partition(".")
    found: Callable[..., Any] = resolve_name(f"{__package__}.{module}:{name}")
    return found


def _typed_only(reason: str) -> Mapping[Face, str]:
    return {"terminal": reason, "web": reason}


def _drawn_only(reason: str) -> Mapping[Face, str]:
    return {"plain": reason}


_HOSTED = Right.PLAY_WITH_OTHERS
_IN_SIGHT: Mapping[Face, str] = {"terminal": "the panes show it all the time"}
_IN_LOBBY = _typed_only("the lobby has it")
_FOR_THE_MAP = _drawn_only("it is about the drawn map; look says what is there")
_BY_PACE = _drawn_only("plain text goes at its reader's pace")
_BY_HELP = _drawn_only("help lists the words")
C = Command

# Keys for a table avoid capital letters: under Caps Lock, a key meant as a move would be one.
COMMANDS = (
    # At a table
    C("again", "r", "Start again", "practice.start_again", "repeatable", brief="try again"),
    C("goal", "", "The scenario's goal", "scenarios.show_goal", "scenario"),
    C("restart", "", "Start the scenario again", "scenarios.try_again", "scenario"),
    C("answer", "a", "See the answer, which counts as a miss", "practice.give_up", "puzzle"),
    C("switch", "w", "Switch to the other game's puzzles", "practice.other_game", "puzzle",
      brief="other game"),
    C("start", "", "Start, with bots in the open seats", "playing.begin", "waiting", Right.BEGIN),
    C("sit", "j", "Take an open seat", "people.take_seat", "waiting", Right.SIT,
      brief="take a seat"),
    C("review", "", "Review the game", "playing.review", "ending", Right.REPLAY),
    C("rematch", "", "Offer a rematch, or accept one", "playing.rematch", "ending", Right.REMATCH),
    C("share", "", "Copy the result, to share", "playing.copy_result", "daily result"),
    C("moves", "", "The usual moves; a number then plays one", "looking.moves", "table",
      argument="[TERRITORY]", exempt=_typed_only("the map marks them, and : completes them")),
    C("undo", "u", "Undo", "playing.undo", "table", Right.UNDO),
    C("hint", "h", "Hint, which makes a game unrated", "playing.hint", "table", Right.HINT),
    C("rewatch", "b", "Go back over the turns since your last", "replay.watch_again", "table",
      Right.REPLAY, exempt=_drawn_only("log reads them again")),
    C("type", ":", "Type a move", "playing.type_move", "table",
      exempt=_drawn_only("any line may be a move")),
    C("next", "n", "Go to the next game that waits for you", "people.next_turn", "other turns",
      brief="next game"),
    C("chat", "c", "Chat", "people.chat", "table", Right.CHAT),
    C("say", "", "Say something", "people.say", "table", Right.CHAT, "TEXT",
      exempt=_typed_only("the chat has a field for it")),
    C("team", ",", "Chat with your team alone", "people.team_chat", "table", Right.TEAM_CHAT,
      "[TEXT]", brief="team chat"),
    C("point", ".", "Point your partner at this territory, or stop", "people.point", "table",
      Right.POINT, "[TERRITORY]"),
    C("invite", "i", "Invite a player, or withdraw that", "people.invite", "table", Right.INVITE),
    C("clock", "!", "Start a clock on this turn", "people.start_clock", "table", Right.START_CLOCK,
      brief="start a clock"),
    C("handover", "%", "Hand a silent player's seat to a bot", "people.hand_over", "table",
      Right.HAND_OVER, brief="hand to a bot"),
    C("resign", "#", "Resign, call it off, or give up your seat", "playing.resign", "table",
      Right.RESIGN, brief="give up seat"),
    C("mute", "~", "Mute a player, or hear them again", "people.mute_here", "table", Right.CHAT),
    C("save", "s", "Quick-save", "saves.save", "table", Right.SAVE, "[NAME]"),
    C("saveas", "S", "Save under a name", "saves.save_as", "table", Right.SAVE),
    C("load", "l", "Load", "saves.load", "table", Right.LOAD),
    C("options", "o", "Players, pace and standing orders", "forms.table_options", "table",
      Right.SET_ORDERS),
    C("orders", "", "Standing orders", "forms.orders", "table", Right.SET_ORDERS, "[KEY=VALUE]",
      exempt=_typed_only("the table's options have them")),
    C("pause", "p", "Pause, or go on; with others, by agreement", "playing.pause", "table",
      Right.PAUSE),
    C("faster", "+ =", "A faster pace", "playing.change_pace", "table", Right.SET_PACE, given=(-1,),
      exempt=_BY_PACE),
    C("slower", "-", "A slower pace", "playing.change_pace", "table", Right.SET_PACE, given=(1,),
      exempt=_BY_PACE),
    # In a replay
    C("step", "right", "One action on", "replay.seek", "replay", given=("action", 1)),
    C("unstep", "left", "One action back", "replay.seek", "replay", given=("action", -1)),
    C("forward", "down", "One turn on", "replay.seek", "replay", given=("turn", 1)),
    C("back", "up", "One turn back", "replay.seek", "replay", given=("turn", -1)),
    C("later", "] pagedown", "One round on", "replay.seek", "replay", given=("round", 1)),
    C("earlier", "[ pageup", "One round back", "replay.seek", "replay", given=("round", -1)),
    C("first", "home", "The start", "replay.seek", "replay", given=("game", -1)),
    C("last", "end", "The end", "replay.seek", "replay", given=("game", 1)),
    C("autoplay", "space", "Play by itself, or stop", "replay.autoplay", "replay", exempt=_BY_PACE),
    C("playon", "p", "Play on from here, in a copy with fresh dice", "replay.play_on", "replay",
      Right.PLAY_ON, brief="play on"),
    C("review", "r", "Review a finished game", "review.open_review", "replay", Right.REVIEW),
    C("leave", "q escape backspace", "Back", "replay.leave", "replay", brief="back"),
    # At a turn from a review
    C("switch", "w tab up down", "Switch between your way and the other", "study.switch", "study"),
    C("step", "right space", "One step on", "study.step", "study", given=(1,)),
    C("unstep", "left", "One step back", "study.step", "study", given=(-1,)),
    C("try", "t", "Play the position again", "study.try_again", "study", brief="try it"),
    C("next", "n", "The review's next turn", "study.go_on", "study"),
    C("leave", "q escape backspace", "Back to the review", "study.leave", "study", brief="back"),
    # At any board
    C("look", "", "A place and its neighbours, or a continent", "looking.look", "board",
      argument="[TERRITORY]", exempt=_typed_only("the map shows it")),
    C("news", "", "What happened since your last turn", "looking.news", "board", exempt=_IN_SIGHT),
    C("armies", "", "How the players stand", "looking.armies", "board", exempt=_IN_SIGHT),
    C("threats", "", "What rivals can do to you next turn", "looking.threats", "board",
      exempt=_IN_SIGHT),
    C("rules", "", "The rule that applies now, or another", "looking.rules", "board",
      argument="[HEADING]", exempt=_typed_only("the help has them")),
    C("view", "g", "Views: danger, continents, the usual map", "looking.next_view", "board",
      exempt=_FOR_THE_MAP),
    C("overview", "z", "Overview of a map that is too big for the screen", "looking.overview",
      "board", exempt=_FOR_THE_MAP),
    C("log", "v", "Armies and log in full, with every die", "looking.full_log", "board"),
    C("find", "/", "Find a territory", "looking.find", "board", exempt=_FOR_THE_MAP),
    C("luck", "k", "Luck of the dice", "looking.luck", "board"),
    C("replay", "R", "Replay so far", "playing.replay", "table", Right.REPLAY),
    C("leave", "q", "Leave; a game saves itself", "playing.leave", "table"),
    C("url", "@", "Copy the link to this table, and show its QR code", "people.copy_link", "link",
      brief="copy link"),
    C("menu", "m", "This menu", "looking.menu", "board", exempt=_BY_HELP),
    C("keys", "?", "Help: the rules, and the keys", "looking.help", "board", brief="help",
      exempt=_BY_HELP),
    # In the main menu
    C("next", "y", "The next game that waits for you", "lobby.next_turn", "menu", _HOSTED),
    C("invitation", "i", "Answer an invitation", "lobby.invitation", "menu", _HOSTED),
    C("turns", "", "The games and invitations that wait for you", "lobby.turns", "menu", _HOSTED,
      exempt=_typed_only("the menu leads with them")),
    C("continue", "c", "Continue", "saves.continue_latest", "menu"),
    C("play", "p", "Quick play", "new_game.quick_play", "menu", argument="[GAME] [MAP]"),
    C("new", "n", "New game", "new_game.play_alone", "menu"),
    C("friend", "f", "With a friend against the bots", "new_game.with_a_friend", "menu"),
    C("scenarios", "e", "Scenarios", "scenarios.open_scenarios", "menu", argument="[NAME]"),
    C("puzzle", "z", "Puzzles", "practice.next_puzzle", "menu", argument="[GAME]"),
    C("daily", "d", "Daily deal", "daily.open_daily", "menu", argument="[GAME]"),
    C("record", "m", "My record", "results.open_record", "menu", argument="[NAME]"),
    C("review", "", "Review your latest game", "results.review_latest", "menu",
      exempt=_typed_only("My record reviews any of them")),
    C("open", "o", "Open a table", "new_game.open_table", "menu", _HOSTED, "[GAME] [MAP]"),
    C("tables", "j", "Join or watch", "lobby.open_lobby", "menu", _HOSTED),
    C("join", "", "Join a table by its code", "lobby.ask_for_code", "menu", _HOSTED,
      exempt=_IN_LOBBY),
    C("chat", "", "The lobby's chat", "lobby.chat", "menu", _HOSTED, exempt=_IN_LOBBY),
    C("say", "", "Say something in the lobby", "lobby.say", "menu", _HOSTED, "TEXT",
      exempt=_IN_LOBBY),
    C("mute", "", "Mute a player, or hear them again", "people.mute", "menu", _HOSTED,
      exempt=_IN_LOBBY),
    C("leagues", "g", "Leagues", "leagues.open_leagues", "menu", _HOSTED, "[CODE]"),
    C("games", "l", "My games", "saves.open_saves", "menu"),
    C("delete", "", "Delete one of your saves", "saves.choose_to_delete", "menu",
      exempt=_typed_only("My games has it")),
    C("leaderboard", "b", "Leaderboard", "results.open_leaderboard", "menu", _HOSTED),
    C("learn", "t", "Learn", "practice.learn", "menu",
      exempt=_drawn_only("the lessons teach the board's keys; rules reads the rules")),
    C("settings", "s", "Settings", "forms.open_settings", "menu"),
    C("plain", "", "Whether Whomp always starts as plain text", "forms.set_plain", "menu",
      argument="on|off", exempt=_typed_only("Settings has it")),
    C("account", "a", "Account", "account.open_account", "menu", _HOSTED),
    C("rejoin", "r", "Rejoin", "account.rejoin", "menu", Right.REJOIN),
    C("quit", "q", "Quit", "menu.leave_whomp", "menu", exempt={"web": "a tab is just closed"}),
    # Under Account
    C("link", "l", "Link another device", "account.link", "account", _HOSTED, "[CODE]"),
    C("code", "e", "Enter a link code", "account.ask_for_link", "account", _HOSTED),
    C("holiday", "h", "Take a holiday, or come back", "account.holiday", "account", _HOSTED,
      "[DAYS]"),
    C("name", "n", "Change my name", "account.ask_for_name", "account", _HOSTED),
    C("device", "m", "Name a device", "account.name_device", "account", _HOSTED),
    C("remove", "d", "Remove a device", "account.remove_device", "account", _HOSTED),
    C("unregister", "x", "Delete my account", "account.delete", "account", _HOSTED),
)  # fmt: skip
