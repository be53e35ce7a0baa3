"""Makes games/lib/english.words from SCOWL, as Debian's `scowl` package installs it.

python -m tools.word_list
"""

import re
import shutil
import textwrap
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
LIBRARY = Path(__file__).parent.parent / "games" / "lib"
LARGEST_SIZE = 50
"""SCOWL's measure of how rare a word is. 50 is a medium dictionary."""
HEADER = """\
// English words of three to five letters, in American and British spelling, without names or abbreviations.
// From SCOWL, copyright Kevin Atkinson and others: see english.notice.
"""


def main() -> None:
    words = set()
    for spelling in ("english", "american", "british"):
        for path in SCOWL.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= LARGEST_SIZE:
                words.update(
                    re.findall(r"^(?=.*[aeiouy])[a-z]{3,5}$", path.read_text(encoding="latin-1"), re.M)
                )
    (LIBRARY / "english.words").write_text(HEADER + textwrap.fill(" ".join(sorted(words)), 110) + "\n")
    shutil.copy(NOTICE, LIBRARY / "english.notice")


if __name__ == "__main__":
    main()
