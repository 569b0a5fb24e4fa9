"""A look as a Textual theme. Each role is the variable `$role-NAME`."""

from typing import Any

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.filter import NoColor
from textual.theme import Theme

from whomp.tui.client.terminal.look.look import Look, Paint


def _colour(name: str) -> str:
    """Convert a colour from Rich's name for it to Textual's."""
    colour = Color.parse(name)
    return f"ansi_{name}" if colour.is_system_defined else colour.get_truecolor().hex


def _style(paint: Paint) -> str:
    paper = f" on {_colour(paint.paper)}" if paint.paper else ""
    return f"{paint.effect} {_colour(paint.ink)}{paper}".strip()


class NoColours(NoColor):
    """Reverses what has a background, since Textual's lists drop the style `reverse`."""

    def apply(self, segments: list[Segment], background: Any) -> list[Segment]:
        def marked(text: str, style: Style | None, control: Any) -> Segment:
            is_marked = style and style.bgcolor and not style.bgcolor.is_default
            return Segment(text, Style(reverse=True) + style if is_marked else style, control)

        return super().apply([marked(*each) for each in segments], background)


def theme_for(look: Look, name: str) -> Theme:
    colours = {key: _colour(colour) for key, colour in look.surface.items()}
    background, text, accent = colours["background"], colours["text"], colours["accent"]
    chosen, strong = look.roles["chosen"], look.strong or "none"
    variables = {f"role-{role}": _style(paint) for role, paint in look.roles.items() if role}
    variables |= {key: colours[key] for key in ("dim", "frame", "bar", "warn")}
    variables |= {"strong": strong, "ansi-background": background, "ansi-foreground": text}
    chosen = Paint("black", "white") if look.colours == "none" else chosen  # for `NoColours`
    for marked in ("block-cursor", "input-cursor", "input-selection"):
        variables[f"{marked}-foreground"] = _colour(chosen.ink)
        variables[f"{marked}-background"] = _colour(chosen.paper or "default")
        variables[f"{marked}-text-style"] = chosen.effect or "none"
    return Theme(
        name,
        primary=accent,
        accent=accent,
        foreground=text,
        background=background,
        surface=background,
        dark=look.dark,
        ansi=not look.rich,
        variables=variables,
    )
