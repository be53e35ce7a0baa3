"""Installs the last commit in each way, and plays it: ``python -m tools.release [WAY...]``.

It needs git, Xvfb and OpenGL, and fetches the dependencies with pip. The wheel, the sdist and pictures of the
window are left in dist/.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.release import trials
from tools.release.installing import WAYS, Failure, Release

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m tools.release", description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="WAY", help=f"any of {', '.join(WAYS)}; all unless told")
    ways = parser.parse_args().ways or WAYS
    if unknown := set(ways) - set(WAYS):
        parser.error(f"there is no way called {min(unknown)}")
    well = True
    with TemporaryDirectory() as scratch:
        release = Release(ROOT, Path(scratch), DIST)
        for way in ways:
            installed = release.install(way)
            for trial in trials.ALL:
                try:
                    trial(installed)
                    verdict = "ok"
                except Failure as problem:
                    verdict, well = f"FAILED: {problem}", False
                print(f"{way}: {trial.__name__.replace('_', ' ')}: {verdict}", flush=True)
    return well


if __name__ == "__main__":
    try:
        sys.exit(not main())
    except Failure as problem:
        sys.exit(f"error: {problem}")
