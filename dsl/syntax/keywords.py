"""The words that the grammar reserves. A test holds this list to the grammar."""

SECTIONS = frozenset({"game", "rules", "player"})

DECLARATIONS = frozenset(
    "account advise dealers_choice deck def enum example export exposed grid hidden kept layout on option override "
    "points private ranking readonly require rotation step tournament unlimited zone".split()
)

KEYWORDS = (
    SECTIONS
    | DECLARATIONS
    | frozenset(
        "among and as break by choose deal each else end extends fail for from if import in let move not or "
        "pay per repeat return say score secretly show table then to var where while write".split()
    )
)
