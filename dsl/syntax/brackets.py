"""Finds the bracket that is missing or spare. The parser notices only later; the indentation shows where."""

from collections.abc import Iterator
from dataclasses import dataclass

from pokerdsl.dsl.syntax.keywords import DECLARATIONS, SECTIONS
from pokerdsl.dsl.syntax.scene import Lexeme, Scene, Verdict

_CLOSER = {"{": "}", "(": ")", "[": "]"}
_TAB = 4


@dataclass
class _Block:
    brace: Lexeme
    indent: int
    """Of the statement that it belongs to."""
    inner: int | None = None
    """Of the first line that starts inside it."""
    flat: bool = False
    """Whether its author does not indent it, so that its lines say nothing about where it ends."""


def unpaired(scene: Scene) -> Verdict | None:
    everything = [lexeme.text for lexeme in (*scene.before, scene.found, *scene.after)]
    surplus = everything.count("{") - everything.count("}")
    return (_by_indentation(scene, surplus > 0) if surplus else None) or _by_count(scene, surplus > 0)


def open_brackets(scene: Scene) -> list[int]:
    """Their places in `scene.before`, the outermost first."""
    opened: list[int] = []
    for at, lexeme in enumerate(scene.before):
        if lexeme.text in _CLOSER:
            opened.append(at)
        elif lexeme.text in _CLOSER.values() and opened:
            opened.pop()
    return opened


def _indented(scene: Scene) -> Iterator[tuple[Lexeme, int | None]]:
    """Each lexeme so far, with its indentation if it starts a line."""
    end = 0
    for lexeme in (*scene.before, scene.found) if scene.found.text else scene.before:
        _, newline, margin = scene.text[end : lexeme.offset].rpartition("\n")
        yield lexeme, len(margin.expandtabs(_TAB)) if newline or not end else None
        end = lexeme.end


def _by_indentation(scene: Scene, too_few_closed: bool) -> Verdict | None:
    blocks: list[_Block] = []
    closed: tuple[_Block, Lexeme] | None = None  # by a brace that does not line up with it
    line_indent, previous = 0, ""
    for lexeme, indent in _indented(scene):
        if indent is not None:
            line_indent, closes = indent, lexeme.text == "}"
            if closed and not too_few_closed and indent + closes > closed[0].indent:
                line = scene.plain.pos(closed[0].brace.offset).line
                return closed[1].offset, f"this '}}' ends the block of line {line} too early; remove it"
            closed = None
            if blocks:
                block = blocks[-1]
                if block.inner is None:
                    block.inner, block.flat = indent, previous == "{" and indent == block.indent
                if too_few_closed and indent + closes <= block.indent and not block.flat:
                    line = scene.plain.pos(lexeme.offset).line
                    return block.brace.offset, f"this '{{' is never closed; add a '}}' before line {line}"
        if lexeme.text == "{":
            # A statement that runs over several lines has its brace further in than its start.
            siblings = blocks[-1].inner if blocks else 0
            blocks.append(_Block(lexeme, line_indent if siblings is None else min(line_indent, siblings)))
            closed = None
        elif lexeme.text == "}" and blocks:
            block = blocks.pop()
            in_its_place = block.inner is None or block.flat or indent == block.indent
            closed = None if in_its_place else (block, lexeme)
        previous = lexeme.text
    return None


def _by_count(scene: Scene, too_few_closed: bool) -> Verdict | None:
    opened, found = open_brackets(scene), scene.found.text.lower()
    if not opened:
        spare = found in _CLOSER.values() and "MORETHAN" not in scene.accepts
        return (scene.found.offset, f"this '{found}' closes nothing; remove it") if spare else None
    bracket, offset = scene.before[opened[-1]]
    if too_few_closed and "else" in (found, scene.back(1)) and "RBRACE" in scene.accepts:
        return offset, "this '{' is never closed; add a '}' before 'else'"
    outside = too_few_closed and found in SECTIONS | DECLARATIONS and "RBRACE" in scene.accepts
    if not found or outside or (bracket != "{" and (found in ("{", "}") or scene.starts_a_line())):
        where = "" if bracket != "{" else f" before '{found}'" if found else " at the end"
        return offset, f"this '{bracket}' is never closed; add a '{_CLOSER[bracket]}'{where}"
    return None
