"""Where Whomp keeps its files."""

import os
from pathlib import Path

HOSTED = "hosted"  # under the data folder: all that `whomp serve` keeps


def data_folder() -> Path:
    if home := os.environ.get("WHOMP_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("whomp", appauthor=False)


def settings_file() -> Path:
    if os.environ.get("WHOMP_HOME"):
        return data_folder() / "settings.json"
    from platformdirs import user_config_path

    return user_config_path("whomp", appauthor=False) / "settings.json"
