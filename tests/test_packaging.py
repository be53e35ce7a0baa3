"""An editable install sees every file, so only these notice one that a wheel would leave out."""

import os
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
BUILD = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]


def sources():
    """Each file, with the name that its folder is imported by."""
    for package, top in BUILD["package-dir"].items():
        for folder, _, names in os.walk(ROOT / top):
            parts = Path(folder).relative_to(ROOT / top).parts
            if not {"__pycache__", "node_modules"} & set(parts):
                yield from ((".".join((package, *parts)), Path(folder, name)) for name in names)


def folder_of(package):
    return (ROOT / package.replace(".", "/")).resolve()


def test_every_package_is_built():
    assert {package for package, path in sources() if path.suffix == ".py"} == set(BUILD["packages"])


def test_every_data_file_is_built():
    built = {
        path
        for package, patterns in BUILD["package-data"].items()
        for pattern in patterns
        for path in folder_of(package).glob(pattern)
    }
    data = {path.resolve() for _, path in sources() if path.suffix != ".py" and not path.name.startswith(".")}
    assert len(data) > 100
    assert data - built == set()
