"""python -m tools.art.floors [--draft] [PLACE...]"""

import argparse
from importlib import import_module

from tools.art.floors.studio.publish import publish

PLACES = [f"{style}_{kind}" for kind in ("lobby", "room", "hall") for style in ("rome", "han", "egypt")]


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws the places of the three floors.")
    parser.add_argument("places", nargs="*", metavar="PLACE", help=f"all by default: {', '.join(PLACES)}")
    parser.add_argument("--draft", action="store_true", help="quicker, with rough edges")
    options = parser.parse_args()
    if unknown := [name for name in options.places if name not in PLACES]:
        parser.error(f"no such place: {', '.join(unknown)}")
    for name in options.places or PLACES:
        style, kind = name.split("_")
        stage = getattr(import_module(f"tools.art.floors.{style}.places"), kind)()
        publish(name, stage, rays=1 if options.draft else 2)
        print(name, flush=True)


main()
