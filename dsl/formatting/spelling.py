"""How each token is written, and which of its neighbours it touches."""

from lark import Token, Tree

_BLANKS = " \t\n\f"
_ANGLED = ("word", "mix")
_CALLED = ("call", "comprehension", "parameters", "move_parameters")


def spelt(token: Token) -> str:
    match token.type:
        case "STRING":
            return str(token)
        case "TITLE":
            return f"name<{token.partition('<')[2][:-1].strip(_BLANKS)}>"
        case "ROTATE":
            return f"deal+{token.partition('+')[2].strip()}"
        case "NAME" if not token.isascii() or not (token.isupper() or token[1:] == token[1:].lower()):
            # In dealHands the capital does the work of a space, and other alphabets have rules of their own.
            return str(token)
    return token.upper().lower()


def brackets(token: Token, node: Tree[Token]) -> tuple[bool, bool]:
    """Whether the token, which is part of the node, opens a pair of brackets, and whether it closes one."""
    angled = node.data in _ANGLED
    return token in ("(", "[") or (angled and token == "<"), token in (")", "]") or (angled and token == ">")


def touches(token: Token, node: Tree[Token], at: int) -> tuple[bool, bool]:
    """Whether no space comes before the token, which is part number `at` of the node, and whether none follows."""
    opens, closes = brackets(token, node)
    if opens:
        return node.data in _CALLED if token == "(" else node.data != "listed", True
    if closes or token in (",", ":"):
        return True, False
    if token in (".", "..") or (token == "/" and _is_fraction(node)):
        return True, True
    return node.data == "sign" and at > 0, node.data == "unary" and token == "-"


def _is_fraction(node: Tree[Token] | Token) -> bool:
    """Like 1/2, -1/3 or the blinds 1/2/4."""
    if isinstance(node, Token):
        return node.type == "INT" or node == "/"
    parts = node.children[1:] if node.data == "unary" and node.children[0] == "-" else node.children
    return all(map(_is_fraction, parts))
