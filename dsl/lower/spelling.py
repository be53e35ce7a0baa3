"""Lowers the question whether some cards spell a word, to a walk through the list's trie."""

from pokerdsl.dsl.check.checked import Expr
from pokerdsl.dsl.ir.instructions import Op, Value
from pokerdsl.dsl.ir.program import WordList
from pokerdsl.dsl.lower import items
from pokerdsl.dsl.lower.fold import table
from pokerdsl.dsl.lower.frame import Frame, lowers
from pokerdsl.dsl.lower.things import Thing, Words
from pokerdsl.dsl.sources import read_words
from pokerdsl.dsl.text import listed_words


@lowers(Expr, "words")
def _words(frame: Frame, expr: Expr) -> Thing:
    return Words(expr.pos, *expr.ref)


@lowers(Expr, "spells")
def _spells(frame: Frame, expr: Expr) -> Value:
    unit, code = frame.unit, frame.code
    alphabet = {face for name in unit.deck.names if len(face := name.partition("#")[0]) == 1}
    if not alphabet:
        raise frame.error(expr.pos, "to spell words, the deck needs cards that are named by single letters")
    letters = unit.columns["#letter"] = unit.layout.constant("#letter", [0] * len(unit.deck.names))

    def walk(words: Words) -> Value:
        texts, address = unit.script.word_lists, unit.layout.constant(("words", words.name), [0, 0])
        if words.name not in texts:
            if not unit.script.reads_files:
                raise frame.error(words.pos, f"the word list '{words.name}' was not saved with this game")
            text = read_words(words.pos, words.name, words.from_outside)
            listed = listed_words(text)
            if not any(map(alphabet.issuperset, listed)):
                fault = "no word that these cards can spell" if listed else "no words in it"
                raise frame.error(words.pos, f"the word list '{words.name}' has {fault}")
            texts[words.name] = text
        unit.word_lists[words.name] = WordList(address, texts[words.name])
        trie, node = table(address, "trie"), code.variable(table(address + 1, "root"))

        def step(card: Value) -> None:
            code.set(
                node, Op("next_node", ("R", trie, node, table(letters, "letter", frame.sure(card, "card"))))
            )

        items.each(frame, frame.thing(expr.args[1]), step)
        return code.keep(Op("ends_word", ("R", trie, node)))

    return frame.pick(frame.thing(expr.args[0]), walk)
