"""Where things that belong to the user are kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("POKERDSL_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("pokerdsl")
