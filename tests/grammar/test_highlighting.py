import json
import re

from pokerdsl.dsl.syntax.keywords import KEYWORDS
from pokerdsl.dsl.syntax.parser import GRAMMAR


def loaded(name):
    return json.loads((GRAMMAR.parent / name).read_text(encoding="utf-8"))


def test_each_keyword_has_one_colour_in_any_letter_case_and_no_other_word_has():
    patterns = [
        each["match"] for each in loaded("poker.tmLanguage.json")["repository"]["keywords"]["patterns"]
    ]
    words = [word for each in patterns for word in re.fullmatch(r"\(\?i\)\\b\((.*)\)\\b", each)[1].split("|")]
    assert sorted(words) == sorted(KEYWORDS)


def test_every_rule_of_the_grammar_is_used_and_every_use_has_a_rule():
    grammar = loaded("poker.tmLanguage.json")
    assert set(re.findall(r'"include": "#(\w+)"', json.dumps(grammar))) == grammar["repository"].keys()


def test_the_extension_names_files_that_are_there():
    package = loaded("package.json")
    (language,), (grammar,) = package["contributes"]["languages"], package["contributes"]["grammars"]
    assert (grammar["language"], grammar["scopeName"]) == (
        language["id"],
        loaded(grammar["path"])["scopeName"],
    )
    assert loaded(language["configuration"])["comments"] == {"lineComment": "//"}
    assert (GRAMMAR.parent / package["main"]).is_file()
