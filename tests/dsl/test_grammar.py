import logging
import re

from lark import Lark

from pokerdsl.dsl.syntax.keywords import KEYWORDS
from pokerdsl.dsl.syntax.parser import GRAMMAR, build_lark


def test_the_grammar_has_no_conflicts(caplog):
    with caplog.at_level(logging.DEBUG, logger="lark"):
        build_lark(debug=True)
        assert "conflict" not in caplog.text.lower()
        # Lark only logs a conflict, so make sure that one would have been heard.
        Lark('start: start "+" start | "x"', parser="lalr", debug=True)
        assert "conflict" in caplog.text.lower()


def test_the_list_of_keywords_is_the_grammars():
    assert set(re.findall(r'"([a-z_]+)"i', GRAMMAR.read_text())) == KEYWORDS
