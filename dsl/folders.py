"""Where things that belong to the user are kept. platformdirs is slow to import, and often not needed."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := _home():
        return home
    from platformdirs import user_data_path

    return user_data_path("pokerdsl")


def cache_folder() -> Path:
    if home := _home():
        return home / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("pokerdsl")


def _home() -> Path | None:
    return Path(home) if (home := os.environ.get("POKERDSL_HOME")) else None
