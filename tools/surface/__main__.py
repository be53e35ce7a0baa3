"""Adds what has become public to docs/surface.jsonl: ``python -m tools.surface``.

If a promise there is broken, it says which and writes nothing.
"""

import sys

from tools.surface import listing
from tools.surface.areas import AREAS

if __name__ == "__main__":
    found = {f"{area} {name}": entry for area, entries in AREAS.items() for name, entry in entries()}
    promised = listing.read()
    if broken := listing.broken(promised, found):
        sys.exit("\n".join([*broken, f"{listing.FILE} is left as it is."]))
    print("\n".join(listing.added(promised, found)) or "Nothing is new.")
    listing.write(found)
