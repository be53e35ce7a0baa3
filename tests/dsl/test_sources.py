"""A script reaches its own folder, the library and the catalogue, and only so much of them."""

import pytest

import pokerdsl
from pokerdsl.dsl import limits

GAME = "table extends blank { game { } }"
SPELLER = """table extends blank { enum letter { a, b } deck { letter<*> } zone row
  option list: words = mine "Words."  game { if list(row) { } } }"""
SECRET = "hunter2 ab"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def refusal(path, text=None, **options):
    if text is not None:
        path.write_text(text)
    with pytest.raises(pokerdsl.ScriptError) as caught:
        pokerdsl.load(path, options=options)
    return str(caught.value)


@pytest.mark.parametrize("target", ["../private/notes", "../private/{name}", "notes"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.poker", f"import mine {GAME}"),
        ("MINE.poker.txt", "table extends mine { }"),
        ("mine.words", SPELLER),
    ],
)
def test_a_link_is_not_followed_to_an_unrelated_file(folder, target, name, text):
    target = target.format(name=name)
    (folder / target).write_text(SECRET)
    (folder / name).symlink_to(target)
    message = refusal(folder / "main.poker", text)
    assert f"{name} is a link that leads elsewhere" in message
    assert "hunter2" not in message


def test_a_script_that_is_a_link_to_another_kind_of_file_is_not_quoted(folder):
    (folder / "../private/notes").write_text(SECRET)
    (folder / "main.poker").symlink_to("../private/notes")
    assert refusal(folder / "main.poker").endswith("this is a link to something that is not a .poker file")


def test_links_among_a_games_own_files_are_followed(folder):
    (folder / "real.poker").write_text("def prize = 3")
    (folder / "mine.poker").symlink_to("real.poker")
    (folder / "main.poker").write_text("import mine table extends blank { game { score prize to button } }")
    (folder.parent / "shortcut").symlink_to(folder)
    assert pokerdsl.load(folder.parent / "shortcut/main.poker", seats=2).start().payoffs == [0, 3]


def test_a_link_to_itself_and_an_impossible_name_are_missing_files(folder):
    (folder / "mine.poker").symlink_to("mine.poker")
    assert "there is no mine.poker" in refusal(folder / "main.poker", f"import mine {GAME}")
    assert "there is no aaa" in refusal(folder / "main.poker", f"import {'a' * 5000} {GAME}")
    assert "cannot read the file" in refusal(folder / "mine.poker")


def test_a_missing_file_that_is_named_like_a_game_of_the_catalogue_leads_to_that_game(folder):
    assert refusal(folder / "games" / "Holdem.poker").endswith("give just its name: holdem")
    assert "cannot read the file" in refusal(folder / "holdall.poker")


def test_only_the_person_who_loads_a_game_can_name_a_word_list_by_its_path(folder):
    (path := folder.parent / "private" / "list.words").write_text(SECRET)
    for name in (path, "../private/list"):
        assert "there is no" in refusal(folder / "main.poker", SPELLER.replace("mine", f'"{name}"'))
    assert pokerdsl.load(folder / "main.poker", options={"list": path}).start().done


def test_a_script_given_as_text_is_not_told_of_the_files_in_the_working_folder(folder, monkeypatch):
    (folder / "my_secret_plan.poker").write_text("")
    monkeypatch.chdir(folder)
    with pytest.raises(pokerdsl.ScriptError, match="there is no") as caught:
        pokerdsl.loads(f"import my_secret_pla {GAME}")
    assert "did you mean" not in str(caught.value)


def test_files_are_found_as_they_were_saved(folder):
    (folder / "House.POKER").write_text("def prize = 3")
    (folder / "Mine.words.txt").write_text("ab")
    (folder / "main.poker.txt").write_text(f"import house {SPELLER}")
    assert pokerdsl.load(folder / "main.poker").start().done
    assert pokerdsl.load("Kuhn").title == pokerdsl.load("kuhn").title


def test_a_script_has_a_largest_size(folder):
    largest = GAME.ljust(limits.MOST_SCRIPT_BYTES)
    assert pokerdsl.loads(largest).start().done
    assert f"the most is {limits.MOST_SCRIPT_BYTES:,} bytes" in refusal(folder / "main.poker", largest + " ")
    with pytest.raises(pokerdsl.ScriptError, match="too large"):
        pokerdsl.loads(largest + " ")


@pytest.mark.parametrize(
    ("files", "size", "cause"),
    [
        (limits.MOST_FILES, 0, f"more than {limits.MOST_FILES} files"),
        (5, limits.MOST_SCRIPT_BYTES, f"over {limits.MOST_GAME_BYTES:,} bytes"),
    ],
)
def test_a_game_has_only_so_many_files_and_bytes(folder, files, size, cause):
    for i in range(files):
        (folder / f"f{i}.poker").write_text(" " * size)
    assert cause in refusal(folder / "main.poker", " ".join([*(f"import f{i}" for i in range(files)), GAME]))


def test_imports_go_only_so_deep(folder):
    for i in range(limits.DEEPEST_IMPORT):
        (folder / f"f{i}.poker").write_text(f"import f{i + 1}")
    (folder / f"f{limits.DEEPEST_IMPORT}.poker").write_text("")
    assert f"more than {limits.DEEPEST_IMPORT} deep" in refusal(folder / "main.poker", f"import f0 {GAME}")
    (folder / "main.poker").write_text(f"import f1 {GAME}")
    assert pokerdsl.load(folder / "main.poker").start().done
