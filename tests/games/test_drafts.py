"""A draft follows its game, and two people's changes to one game are merged."""

import pytest

from engine.notation.numbering import NUMBERINGS
from engine.notation.writer import write_game
from games.editor import texts
from games.editor.merging import merge
from games.models import Draft
from tests.samples import opening

BASE = opening(4)
ONE, TWO, THREE, FOUR = BASE.splitlines()[3:]


def noted(text, line, note):
    assert line in text
    return text.replace(line, f"{line} {{{note}}}")


def merged(mine, theirs, base=BASE, **answers):
    record, questions = merge(*map(texts.read, (base, mine, theirs)), answers)
    return texts.write(record), [(each.title, each.mine, each.theirs) for each in questions]


def test_changes_to_different_turns_and_tags_are_all_kept():
    mine = noted(opening(4, Event="Café"), ONE, "mine")
    theirs = noted(opening(5, white="Ariste"), THREE, "theirs")
    both = noted(noted(opening(5, white="Ariste", Event="Café"), ONE, "mine"), THREE, "theirs")
    assert merged(mine, theirs) == (both, [])


def test_the_same_change_by_both_is_no_question():
    assert merged(opening(5), opening(6)) == (opening(6), [])


def test_only_the_turn_that_both_changed_is_asked_about():
    mine = noted(noted(BASE, ONE, "mine"), TWO, "mine")
    assert merged(mine, noted(BASE, TWO, "theirs"))[1] == [
        ("Turn 2", f"{TWO} {{mine}}", f"{TWO} {{theirs}}")
    ]


def test_removing_a_turn_that_the_other_changed_is_a_question():
    assert merged(opening(3), noted(BASE, FOUR, "theirs"))[1] == [
        ("Turn 4", "", f"{FOUR} {{theirs}}")
    ]


def test_a_change_follows_its_turn_when_the_other_adds_turns_before_it():
    short = BASE.replace(f"{ONE}\n{TWO}\n", "").replace("3. ", "1. ").replace("4. ", "2. ")
    mine = noted(short, FOUR[3:], "mine")
    assert merged(mine, BASE, short) == (noted(BASE, FOUR, "mine"), [])


def test_a_change_of_numbering_merges_with_a_change_of_play():
    lettered = write_game(texts.read(BASE), NUMBERINGS["lepeintre"])
    text, questions = merged(BASE.replace("3-2: 1-6", "3-2: 1-4 1-3"), lettered)
    assert (text, questions) == (lettered.replace("3-2: A-F", "3-2: A-D A-C"), [])


@pytest.fixture
def game(owner):
    return owner.add(BASE)


def open_draft(who, game, text=None, **form):
    draft = who.api("drafts/", {"game": game.pk})
    saved = {"text": text or draft["text"], "version": draft["version"], "form": form}
    return who.api(f"drafts/{draft['id']}/", saved, "put")


def test_a_draft_opens_on_the_canonical_text_and_publishing_it_unchanged_revises_nothing(owner):
    game = owner.add("1. 65 1-7 1-6\n")
    draft = open_draft(owner, game)
    owner.api(f"drafts/{draft['id']}/publish/", {})
    game.refresh_from_db()
    assert (draft["text"], game.revision) == ("1. White 6-5: 1-7 1-6\n", 1)


@pytest.mark.parametrize("address", ["/games/{game}/edit/", "/editor/{draft}/"])
def test_a_draft_with_no_change_follows_the_game(owner, game, address):
    draft = open_draft(owner, game, waiting=[], entry="")
    owner.edit(game, text=opening(5), base_revision=1)
    page = owner.get(address.format(game=game.pk, draft=draft["id"]), follow=True)
    assert (page.context["draft"].text, page.context["moved_on"]) == (opening(5), "")


@pytest.mark.parametrize("change", [{"text": opening(3)}, {"entry": "65"}])
def test_a_changed_draft_is_kept_and_says_who_saved_a_newer_version(owner, editor, game, change):
    draft = open_draft(owner, game, **change)
    editor.edit(game, text=opening(5), base_revision=1)
    page = owner.get(f"/games/{game.pk}/edit/", follow=True)
    assert page.context["draft"].pk == draft["id"]
    assert "editor published a newer version while you were editing." in page.text


def test_a_tab_left_open_on_a_replaced_draft_cannot_undo_the_newer_version(owner, game):
    old = open_draft(owner, game)
    owner.edit(game, text=opening(5), base_revision=1)
    owner.get(f"/games/{game.pk}/edit/")
    branch = owner.api("drafts/", {"follows": old["id"], "text": noted(BASE, ONE, "late")})
    assert list(owner.api(f"drafts/{branch['id']}/publish/", {}, status=409)) == ["base_revision"]


def test_a_merged_draft_replaces_the_old_one_and_can_be_published(owner, editor, game):
    draft = open_draft(owner, game, noted(BASE, ONE, "mine"))
    editor.edit(game, text=noted(BASE, THREE, "theirs"), base_revision=1)
    new = owner.api(f"drafts/{draft['id']}/merge/", {"version": 1})["draft"]
    assert [each["id"] for each in owner.api("drafts/")["results"]] == [new["id"]]
    owner.api(f"drafts/{new['id']}/publish/", {})
    assert game.revisions.get(number=3).text == noted(noted(BASE, ONE, "mine"), THREE, "theirs")


def test_answers_count_only_for_the_revision_that_was_asked_about(owner, editor, game):
    path = f"drafts/{open_draft(owner, game, noted(BASE, ONE, 'mine'))['id']}/merge/"
    editor.edit(game, text=noted(BASE, ONE, "theirs"), base_revision=1)
    (question,) = owner.api(path, {"version": 1})["questions"]
    editor.edit(game, text=noted(BASE, ONE, "again"), base_revision=2)
    answered = {"version": 1, "answers": {question["key"]: "theirs"}}
    assert owner.api(path, answered | {"revision": 2})["draft"] is None
    assert owner.api(path, answered | {"revision": 3})["draft"]["text"] == noted(BASE, ONE, "again")


def test_a_merge_says_when_two_sound_changes_break_the_game_together(owner, editor, game):
    draft = open_draft(owner, game, BASE.replace("3-2: 1-6", "3-2: 1-4 1-3"))
    editor.edit(game, text=BASE.replace(FOUR, "4. White 2-1: 6-9"), base_revision=1)
    assert owner.api(f"drafts/{draft['id']}/merge/", {"version": 1})["breaks"]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (BASE, "Damon – Cloris"),
        (opening(1, Title="At the café"), "At the café"),
        (ONE, "A game with no names yet"),
    ],
)
def test_a_draft_is_named_by_its_title_or_its_players(text, title):
    assert Draft(text=text).title == title
