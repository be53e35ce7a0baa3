"""python -m tools.art.scenes [PLACE...] draws the places named, or all of them."""

import argparse
from importlib import import_module

PLACES = "palace lift boiler_room stage war_room napoleon nelson alexander cortes world flag".split()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.art.scenes")
    parser.add_argument("places", nargs="*", metavar="PLACE", help=", ".join(PLACES))
    names = parser.parse_args().places or PLACES
    if unknown := [name for name in names if name not in PLACES]:
        parser.error(f"there is no place called {unknown[0]}")
    for name in names:
        import_module(f"tools.art.scenes.{name}").draw()


if __name__ == "__main__":
    main()
