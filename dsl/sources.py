"""Finds and parses a script and everything it imports or extends.

A script names other files by a bare word, so it can reach only `.poker` files in its own folder,
the library and the catalogue.
"""

import pickle
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pokerdsl import games
from pokerdsl.dsl.acpc import as_script
from pokerdsl.dsl.cache import cached, digest
from pokerdsl.dsl.diagnostics import Pos, Source, error, suggest
from pokerdsl.dsl.syntax import tree
from pokerdsl.dsl.text import Unreadable, read_text, tidy

GAMES = Path(games.__file__).resolve().parent
LIBRARY = GAMES / "lib"
_DEEPEST = 40


class Unit(NamedTuple):
    """One parsed file. `links` gives the path of each file that it names."""

    file: tree.File
    parent: str | None
    links: dict[str, str]


Bundle = dict[str, Unit]
"""Files by path. Each follows the files it needs, so the script itself is last."""

Finder = Callable[[Source, tree.Name], Source]


@cache
def catalogue() -> dict[str, Path]:
    """The scripts that come with the package, by name."""
    paths = (path for path in GAMES.rglob("*.poker") if LIBRARY not in path.parents)
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}


def locate(game: str | Path) -> Source:
    """The script or ACPC definition at a path, or the catalogue's script of that name."""
    path = Path(game)
    if isinstance(game, str) and game in catalogue() and not path.is_file():
        return read(catalogue()[game])
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        hint = suggest(str(game), catalogue()) or "; `pokerdsl games` lists the catalogue"
        raise error(Pos(Source(str(game), ""), 1, 1), f"there is no game or file called '{game}'{hint}")
    return as_script(read(path))


def read(path: Path) -> Source:
    try:
        return Source(str(path), read_text(path), path.resolve().parent == LIBRARY)
    except Unreadable as problem:
        raise error(Pos(Source(str(path), ""), 1, 1), str(problem)) from None


def from_text(text: str) -> Source:
    return as_script(Source("<script>", tidy(text)))


def gather(script: Source, find: Finder | None = None) -> Bundle:
    """Parses the script and, through `find`, the files that it needs."""
    bundle: Bundle = {}

    def visit(source: Source, trail: tuple[str, ...]) -> None:
        file = _parse(source)
        parent = _parent(file)
        links = {}
        mixed = [
            tree.Name(m.pos, m.name)
            for item in file.items
            if isinstance(item, tree.Mix)
            for m in item.members
        ]
        for name in (*file.imports, *([parent] if parent else []), *mixed):
            found = (find or _on_disk)(source, name)
            links[name.name] = found.path
            if found.path in trail:
                cycle = " -> ".join(
                    Path(path).stem for path in (*trail[trail.index(found.path) :], found.path)
                )
                raise error(name.pos, f"these files need each other in a circle: {cycle}")
            if len(trail) > _DEEPEST:
                raise error(name.pos, f"files import each other more than {_DEEPEST} deep")
            if found.path not in bundle:
                visit(found, (*trail, found.path))
        bundle[source.path] = Unit(file, links[parent.name] if parent else None, links)

    visit(script, (script.path,))
    return bundle


def _parent(file: tree.File) -> tree.Name | None:
    if file.table is None or (file.source.library and file.table.parent is None):
        return None
    return file.table.parent or tree.Name(file.table.pos, "poker")


def _on_disk(importer: Source, name: tree.Name) -> Source:
    filename = f"{name.name}.poker"
    own = Path(importer.path)
    places = [LIBRARY / filename]
    if name.name in catalogue():
        places.append(catalogue()[name.name])
    # The bases are always the library's, whatever else the author keeps in the folder.
    by_an_author = importer.path != "<script>" and importer.origin is None
    if by_an_author and GAMES not in own.resolve().parents and name.name not in _BASES:
        places.insert(0, own.with_name(filename))
    for place in places:
        if place.is_file() and place.resolve() != own.resolve():
            return read(place)
    known = [
        *catalogue(),
        *(path.stem for folder in (LIBRARY, own.parent) for path in folder.glob("*.poker")),
    ]
    raise error(
        name.pos,
        f"there is no {filename} beside this script, in the library or in the catalogue"
        + suggest(name.name, set(known) - {own.stem}),
    )


_BASES = ("poker", "cards", "blank")


@lru_cache(maxsize=256)
def _parse(source: Source) -> tree.File:
    def build() -> tree.File:
        # Imported late: with warm caches, a file that has not changed needs no parser.
        from pokerdsl.dsl.syntax.parser import parse

        return parse(source)

    if not Path(source.path).is_file():
        return build()
    name = f"syntax-{digest(*map(str, source), _parser_stamp())}"
    file: tree.File = pickle.loads(cached(name, lambda: pickle.dumps(build())))
    return file


@cache
def _parser_stamp() -> str:
    paths = [*Path(tree.__file__).parent.glob("*.py"), GAMES.parent / "grammar" / "poker.lark"]
    return digest(*(path.read_text(encoding="utf-8") for path in sorted(paths)))


def read_words(pos: Pos, name: str, may_be_a_path: bool) -> str:
    """The word list `name.words`, from beside the script at `pos` or from the library."""
    places = [Path(name)] if may_be_a_path else []
    if name.isidentifier():
        beside = [Path(pos.source.path).with_name(f"{name}.words")] if Path(pos.source.path).is_file() else []
        places += [*beside, LIBRARY / f"{name}.words"]
    for place in places:
        if place.is_file():
            try:
                return read_text(place)
            except Unreadable as problem:
                raise error(pos, f"the word list {place}: {problem}") from None
    missing = f"file '{name}', and no " if may_be_a_path else ""
    raise error(pos, f"there is no {missing}{name}.words beside this script or in the library")
