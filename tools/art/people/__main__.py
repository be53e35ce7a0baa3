"""python -m tools.art.people [NAME ...]"""

import sys

from tools.art.easel import ASSETS
from tools.art.people import cast, dance, figure

people = cast.everyone()
(ASSETS / "people").mkdir(parents=True, exist_ok=True)
for name in sys.argv[1:] or [*people, "dance"]:
    svg = dance.drawing(people["trevor"]) if name == "dance" else figure.drawing(people[name])
    (ASSETS / "people" / f"{name}.svg").write_text(svg, encoding="utf-8")
