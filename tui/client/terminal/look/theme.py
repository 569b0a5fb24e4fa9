"""A look as a Textual theme. Each role is the variable `$role-NAME`."""

from rich.color import Color
from textual.theme import Theme

from whomp.tui.client.terminal.look.look import Look, Paint


def _colour(name: str) -> str:
    """Convert a colour from Rich's name for it to Textual's."""
    colour = Color.parse(name)
    return f"ansi_{name}" if colour.is_system_defined else colour.get_truecolor().hex


def _style(paint: Paint) -> str:
    paper = f" on {_colour(paint.paper)}" if paint.paper else ""
    return f"{paint.effect} {_colour(paint.ink)}{paper}".strip()


def theme_for(look: Look, name: str) -> Theme:
    colours = {key: _colour(colour) for key, colour in look.surface.items()}
    background, text, accent = colours["background"], colours["text"], colours["accent"]
    chosen, strong = look.roles["chosen"], look.strong or "none"
    variables = {f"role-{role}": _style(paint) for role, paint in look.roles.items() if role}
    variables |= {key: colours[key] for key in ("dim", "frame", "bar", "warn")}
    variables |= {"strong": strong, "ansi-background": background, "ansi-foreground": text}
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
