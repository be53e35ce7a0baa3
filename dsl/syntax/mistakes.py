"""Turns the parser's complaint into a sentence for the author."""

import re
from typing import NamedTuple

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from pokerdsl.dsl.diagnostics import ScriptError, error, suggest
from pokerdsl.dsl.syntax.keywords import DECLARATIONS, KEYWORDS, SECTIONS
from pokerdsl.dsl.syntax.typography import Plain

_LEXEME = re.compile(r'//[^\n]*|"[^"\n]*"|\w+|\.\.|[=!<>+-]=|&&|\|\||\S')
_CLOSER = {"{": "}", "(": ")", "[": "]"}
_FOREIGN = {
    ";": "steps are separated by spaces or new lines; remove the ';'",
    "#": "a comment starts with //",
    "'": 'text goes in double quotes, like "this"',
    "&&": "write 'and' in place of '&&'",
    "||": "write 'or' in place of '||'",
    "!": "write 'not' in place of '!'",
    "$": "amounts are plain numbers of chips; remove the '$'",
    '"': "this text has no closing quote on its line",
}
# When the parser can take one of these and no value or step, it is what the author left out.
_WANTED = {
    "MORETHAN": "'>'",
    "RPAR": "')'",
    "RSQB": "']'",
    "THEN": "'then'",
    "TO": "'to'",
    "FROM": "'from'",
    "BY": "'by'",
    "LBRACE": "'{'",
    "IN": "'in'",
    "ELSE": "'else'",
    "EQUAL": "'='",
    "COLON": "':'",
    "STRING": "text in double quotes",
    "NAME": "a name",
}


class Lexeme(NamedTuple):
    text: str
    offset: int


class Scene(NamedTuple):
    """The text around the place where parsing stopped."""

    text: str
    before: list[Lexeme]
    found: Lexeme
    after: list[Lexeme]
    accepts: set[str]

    def back(self, steps: int) -> str:
        return self.before[-steps].text.lower() if len(self.before) >= steps else ""


Verdict = tuple[int, str]


def explain(problem: UnexpectedInput, plain: Plain) -> ScriptError:
    text = plain.text
    lexemes = [Lexeme(m[0], m.start()) for m in _LEXEME.finditer(text) if not m[0].startswith("//")]
    at_end = isinstance(problem, UnexpectedToken) and problem.token.type == "$END"
    stop = len(text) if at_end else problem.pos_in_stream or 0
    before = [lexeme for lexeme in lexemes if lexeme.offset < stop]
    rest = lexemes[len(before) :] or [Lexeme("", len(text.rstrip()))]
    accepts: set[str] = set()
    if isinstance(problem, UnexpectedToken | UnexpectedCharacters) and problem.interactive_parser:
        accepts = problem.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    scene = Scene(text, before, rest[0], rest[1:], accepts)
    offset, message = (
        _foreign(scene) or _brackets(scene) or _word(scene) or _misplaced(scene) or _missing(scene)
    )
    return error(plain.pos(offset), message)


def _foreign(scene: Scene) -> Verdict | None:
    found, offset = scene.found
    if found in _FOREIGN:
        return offset, _FOREIGN[found]
    if scene.text.startswith("/*", offset):
        return offset, _FOREIGN["#"]
    if scene.back(1) == "." and scene.back(2).isdigit():
        return scene.before[-2].offset, "numbers are whole; count in the smallest chip, such as cents"
    if found.lower() == "in" and "AND" in scene.accepts:
        return offset, "to ask whether something is among others, write any(x in ... where x == ...)"
    if found == "{" and scene.back(1) == ">" and "RBRACE" in scene.accepts:
        return offset, "a word takes no block; declare a def or a step, and give its name inside <...>"
    in_condition = any(lexeme.text.lower() in ("if", "while", "where") for lexeme in scene.before[-8:])
    if found == "=" and in_condition and "EQUAL" not in scene.accepts and "PLUS" in scene.accepts:
        return offset, "compare with '=='; a single '=' gives a variable a new value"
    return None


def _brackets(scene: Scene) -> Verdict | None:
    """A bracket that is never closed, or one that closes nothing."""
    opened: list[Lexeme] = []
    for lexeme in scene.before:
        if lexeme.text in _CLOSER:
            opened.append(lexeme)
        elif lexeme.text in _CLOSER.values() and opened:
            opened.pop()
    found = scene.found.text.lower()
    if found in _CLOSER.values() and not opened:
        return scene.found.offset, f"this '{found}' closes nothing"
    everything = [lexeme.text for lexeme in (*scene.before, scene.found, *scene.after)]
    short = everything.count("{") > everything.count("}")
    if opened and (not found or (short and found in SECTIONS | DECLARATIONS and "RBRACE" in scene.accepts)):
        bracket, offset = opened[-1]
        return offset, f"this '{bracket}' is never closed; add a '{_CLOSER[bracket]}'"
    return None


def _word(scene: Scene) -> Verdict | None:
    """A word whose arguments are not in angle brackets, or whose angle bracket is not closed."""
    found, offset = scene.found
    word = scene.back(1)
    if "LESSTHAN" in scene.accepts and "PLUS" not in scene.accepts and word.isidentifier():
        if word in KEYWORDS:
            return None
        bracketed = re.match(r"\(([^()\n]+)\)", scene.text[offset:])
        inside = bracketed[1] if bracketed else scene.after[0].text if scene.after else ""
        if found == "{" and (hint := suggest(word, SECTIONS | {"deck"})):
            return scene.before[-1].offset, f"there is no block called '{word}'{hint}"
        if found in ("(", ":") or found[:1].isdigit() or found.startswith('"'):
            argument = inside if found in ("(", ":") else found
            if argument == ")":
                return offset, f"a step needs no parentheses; write {word}"
            return offset, f"arguments go in angle brackets; write {word}<{argument}>"
    if {"MORETHAN", "COMMA"} <= scene.accepts and "RBRACE" not in scene.accepts:
        opener = max(i for i, lexeme in enumerate(scene.before) if lexeme.text == "<")
        owner = scene.before[opener - 1].text
        ahead = [lexeme.text for lexeme in (scene.found, *scene.after) if lexeme.text in ("<", ">", "{", "}")]
        if ahead[:1] == [">"] and "\n" not in scene.text[scene.before[-1].offset : offset]:
            return offset, f"the arguments of {owner}<...> need a comma between them"
        return scene.before[opener].offset, f"the '<' of {owner}<...> is never closed; add a '>'"
    if {"MORETHAN", "ROTATE"} <= scene.accepts and found.lower() not in SECTIONS:
        if not found:
            return offset, "a block that opens with '<' is never closed; add a '>'"
        return (
            offset,
            f"a block in angle brackets holds only words; to use '{found}', write the block with braces",
        )
    return None


def _misplaced(scene: Scene) -> Verdict | None:
    found, offset = scene.found
    word = found.lower()
    if "TABLE" in scene.accepts:
        if word in SECTIONS:
            return offset, f"'{word}' belongs inside table {{ ... }}"
        hint = suggest(word, DECLARATIONS | {"table", "import"}) if word.isidentifier() else ""
        return offset, f"'{found}' cannot stand outside table {{ ... }}{hint}"
    if "GAME" in scene.accepts and (word in KEYWORDS or word in ("=", "+=", "-=")):
        return offset, f"'{found}' belongs inside game {{ ... }} or a step"
    if "CHOOSE" in scene.accepts and word in SECTIONS | DECLARATIONS:
        return offset, f"'{word}' belongs directly inside table {{ ... }}; is a '}}' missing before it?"
    if scene.back(1) in SECTIONS | DECLARATIONS and found == "{" and "CHOOSE" in scene.accepts:
        keyword, start = scene.before[-1]
        return start, f"'{keyword}' belongs directly inside table {{ ... }}; is a '}}' missing before it?"
    if found == "," and "RBRACE" in scene.accepts:
        return offset, "steps are separated by spaces or new lines; remove the ','"
    return None


def _missing(scene: Scene) -> Verdict:
    found, offset = scene.found
    here = f"'{found}'" if found else "the end of the text"
    previous = f" after '{scene.before[-1].text}'" if scene.before else ""
    if "INT" in scene.accepts:
        return offset, f"a value is needed{previous}, before {here}"
    if "RBRACE" in scene.accepts:
        if "return" in (scene.back(1), scene.back(2)):
            return offset, "'return' must be the last thing in its block"
        return offset, f"{here} cannot follow '{scene.before[-1].text}'"
    for terminal, wanted in _WANTED.items():
        if terminal in scene.accepts:
            return offset, f"{wanted} is needed{previous}, before {here}"
    return offset, f"{here} makes no sense{previous}"
