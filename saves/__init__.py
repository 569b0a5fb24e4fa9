"""What Whomp keeps on disk: games and their index, settings, and added maps.

The names exported here, and the format of a save, are public: see docs/api.md.
"""

from whomp.saves.envelope import SaveError
from whomp.saves.files import load

__all__ = ["SaveError", "load"]
