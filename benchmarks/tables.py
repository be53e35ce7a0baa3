"""Prints tables in Markdown, as the docs have them."""


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(*titles: object) -> None:
    print_row(*titles)
    print(f"|{'---|' * len(titles)}")
