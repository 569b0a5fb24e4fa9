"""Where a map came from, so that a fault or a doubt can name its file and line."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from whomp.core.errors import MapError

_MOST_WARNINGS = 20


def listed(names: Sequence[str], most: int = 8) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest} more" if rest > 0 else "")


@dataclass
class Source:
    file: str
    lines: list[int] = field(default_factory=list)  # where each territory is defined
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was decided, where nothing is in doubt
    is_traced: bool = False  # whether the shapes are from a picture or from boundaries
    sea_routes: int = 0  # borders that were added to join islands

    def fault(self, cause: str, line: int | None = None) -> MapError:
        place = f"{self.file}, line {line}" if line else self.file
        return MapError(f"{place}: {cause}")

    def line_of(self, land: int) -> int | None:
        return self.lines[land] if land < len(self.lines) else None

    def fault_at(self, land: int, cause: str) -> MapError:
        return self.fault(cause, self.line_of(land))

    def warn(self, doubt: str, line: int | None = None) -> None:
        """Record a warning about something that the map's author may have meant otherwise."""
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(f"line {line}: {doubt}" if line else doubt)
        elif len(self.warnings) == _MOST_WARNINGS:
            self.warnings.append("further warnings are left out")
