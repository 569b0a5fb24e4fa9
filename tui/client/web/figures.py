"""A page's figure: an ending, a review, a record, the full log, a map or a QR code."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import htpy as h
from htpy import Node

from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.record import Profile, chart_range, charted_course, record_rows
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import ANY_WIDTH, Line, Span, joined
from whomp.tui.client.model.pages import Preview, QrCode
from whomp.tui.client.model.review import GameReview
from whomp.tui.client.web.drawing import drawing_of, path_through
from whomp.tui.client.web.text import inline, paragraphs

_ARMY_WIDTH, _MOST_TURNS = 62, 60
_CHART = 1000, 300


def armies(presenter: Presenter[Any]) -> Node:
    table = h.div(".armies")[paragraphs(presenter.army(_ARMY_WIDTH, 40))]
    return [table, paragraphs(presenter.hands(ANY_WIDTH))]


def log_turn(lines: Sequence[Line]) -> Node:
    return h.div(".turn")[paragraphs(lines)]


def _chart(
    title: str,
    series: Iterable[tuple[str, Sequence[float]]],
    count: int,
    marks: Mapping[int, str] = {},
) -> Node:
    """Draw a line for each role's shares, from 0 to 1. `count` of them fill the width."""
    (width, height), last = _CHART, max(1, count - 1)

    def drawn(shares: Sequence[float]) -> str:
        points = [(at * width / last, (1 - share) * height) for at, share in enumerate(shares)]
        return path_through(points * 2 if len(points) == 1 else points)

    lines = [h.path(class_=role, d=drawn(shares)) for role, shares in series if shares]
    box = f"0 0 {width} {height}"
    plot = h.svg(viewBox=box, preserveAspectRatio="none", aria_hidden="true")[lines]
    numbers = (h.b(style=f"left:{at / last:.1%}")[key] for at, key in marks.items())
    return h.figure(".chart")[h.figcaption[title], h.div[plot, numbers]]


def _key(scene: Scene[Any]) -> Node:
    seats = sorted((team[0] for team in scene.game.teams), key=scene.place)
    return h.p(".centred")[inline(joined(" · ", map(scene.team, seats)))]


def _ending(ending: Ending) -> Node:
    scene, banner = ending.scene, ending.banner()
    word = h.strong(".accent")[banner.word]
    told = paragraphs([banner.text, *([Span(text, "accent")] for text in ending.result_notes())])
    charts = []
    for name, values in {} if scene.status.called_off else ending.series.items():
        top = max(1, *map(max, values))
        shares = ((scene.who(n).role, [v / top for v in values[n]]) for n in ending.firsts)
        charts.append(_chart(f"{name}, up to {top}", shares, len(values[0])))
    course = charts and [h.div(".charts")[charts], _key(scene)]
    return [h.div(".banner")[word, told], course, paragraphs(ending.facts_in_full())]


def _review(review: GameReview) -> Node:
    scene, chances = review.scene, review.chances()
    shares = ((scene.who(n).role, [each[n] for each in chances]) for n in review.firsts)
    progress = h.progress(value=f"{review.found.progress:.2f}", aria_label="Reviewed")
    chart = _chart("From 0 to 100%", shares, len(chances), review.marks())
    return [chart, _key(scene), not review.found.is_done and progress]


def _record(profile: Profile) -> Node:
    cards = []
    for record, practice in zip(profile.records, profile.practice, strict=True):
        chart = None
        if course := charted_course(record):
            low, high = chart_range(course)
            shares = [(rating - low) / (high - low) for rating in course]
            chart = _chart(f"Rating, {low:.0f} to {high:.0f}", [("accent", shares)], len(course))
        shares = [accuracy / 100 for accuracy in record.improvement.accuracies]
        accuracy = shares and _chart("Accuracy, up to 100%", [("good", shares)], len(shares))
        rows = paragraphs(record_rows(record, practice))
        cards.append(h.div(".card")[rows, chart, accuracy or None])
    return h.div(".cards")[cards]


def _full_log(presenter: Presenter[Any]) -> Node:
    log = Log(presenter)
    turns = range(log.turns, max(-1, log.turns - _MOST_TURNS), -1)
    earlier = turns[-1] > 0 and h.p(".dim")["The replay has the turns before these."]
    return [armies(presenter), (log_turn(log.turn(n, detail=True)) for n in turns), earlier]


def _qr_code(code: QrCode) -> Node:
    rows = code.modules()
    dark = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    box = f"0 0 {len(rows)} {len(rows)}"
    drawn = h.svg(".qr", viewBox=box, role="img", aria_label="QR code")[h.path(d="".join(dark))]
    share = [h.p(".accent")[code.url], h.button(data_share=code.url)["Share…"]]
    return [drawn, paragraphs(code.caption), code.is_to_share and share]


def _preview(preview: Preview) -> Node:
    picture = preview.picture
    drawn = drawing_of(picture.board).thumbnail(picture) if picture else None
    return h.div(".preview")[drawn, paragraphs(preview.text)]


def figure(subject: object) -> Node:
    match subject:
        case Ending():
            return _ending(subject)
        case GameReview():
            return _review(subject)
        case Profile():
            return _record(subject)
        case Presenter():
            return _full_log(subject)
        case QrCode():
            return _qr_code(subject)
        case Preview():
            return _preview(subject)
    return None
