import pytest

from games.models import Game, Job
from tests.games.conftest import work
from tests.samples import LEPEINTRE, SOUMILLE, opening


@pytest.fixture
def edit(stranger):
    return lambda text, status=None, **asked: stranger.api(
        "editor/", {"text": text, **asked}, status=status
    )


def test_the_number_the_side_and_the_marks_fill_themselves_in(edit):
    assert edit(opening(12), dice="25", play="3-8 6-8")["text"] == opening(13)
    assert edit("", dice="65", play="1-7 1-6", first="black")["text"] == "1. Black 6-5: 1-7 1-6\n"


def test_hold_or_leave_is_asked_only_when_there_is_a_choice(edit):
    assert [edit(opening(turns), dice="65")["may_leave"] for turns in (14, 16)] == [False, True]
    last = edit(SOUMILLE.rpartition("85.")[0], dice="61")
    assert (last["may_leave"], last["wins"]) == (False, True)


def test_plays_are_offered_in_the_books_numbering(edit):
    offered = edit(LEPEINTRE.partition("2. Black")[0], dice="43")["plays"]
    assert [play["play"] for play in offered] == ["Y-Q", "Y-T Y-U"]


def test_changing_an_early_turn_keeps_the_later_ones_and_judges_them_again(edit):
    view = edit(opening(), line=6, dice="21", play="1-4")
    assert view["text"] == opening().replace("2-1: 1-3 1-2", "2-1: 1-4")
    assert [(finding["turn"], finding["law"]) for finding in view["findings"]] == [
        (5, "no-checker")
    ]


def test_what_really_happened_is_written_as_clauses(edit):
    view = edit(
        opening(13),
        annotation={"marks": 0, "ecole_white": 4, "score": "0/4 0/0", "comment": "a } b"},
    )
    assert view["text"].endswith("3-8 6-8; marks 0; ecole White 4; score 0/4 0/0 {a \\} b}\n")
    assert (view["status"], view["subject"]["comment"]) == ("irregular", "a } b")
    assert list(edit(opening(13), 400, annotation={"score": "many"})) == ["score"]


def test_changing_the_numbering_rewrites_the_turns(edit):
    assert "2. White 3-2: A-F" in edit(opening(2), tag="Numbering", value="lepeintre")["text"]


def test_two_tabs_cannot_overwrite_each_other_and_only_publishing_makes_a_game(owner):
    path = f"drafts/{owner.api('drafts/', {})['id']}/"
    owner.api(path, {"text": opening(3), "version": 0}, "put")
    owner.api(path, {"text": opening(2), "version": 0}, "put", status=409)
    work()
    assert not Game.objects.exists()
    owner.api(f"{path}publish/", {"visibility": "private"})
    work()
    assert (Game.objects.get().length, Game.objects.get().visibility) == (3, "private")


def test_a_repair_changes_nothing_until_accepted_and_keeps_the_printed_reading(owner):
    game = owner.add(LEPEINTRE.replace("3-2: A-F", "3-2: D-F"))
    path = f"games/{game.pk}/repair/"
    assert "Look for the misprint" in owner.text(f"/{path}")
    assert not Job.objects.exists()
    assert owner.api(path, {})["proposals"] is None
    work()
    assert owner.api(path)["proposals"][0]["text"].startswith("15. White 3-2: A-F")
    assert owner.text(f"/{path}").count('<svg xmlns="http://www.w3.org/2000/svg" class="board') >= 2
    assert Game.objects.get().revision == 1
    owner.api(f"{path}accept/", {"proposal": 0, "base_revision": 1})
    work()
    mended = owner.api(f"games/{game.pk}/")
    assert (mended["status"], mended["turns"]) == ("irregular", 23)
    assert "{Printed as: 15. White 3-2: D-F; marks 12; score 2/4 0/0}" in mended["text"]
    owner.api(f"{path}accept/", {"proposal": 0, "base_revision": 1}, status=400)


def test_wrong_marks_are_rewritten_on_request_unless_an_ecole_was_taken(edit):
    real = opening().replace("1-3; marks 4", "1-3; marks 0; ecole White 4")
    stale = real.replace("6-8; marks 4", "6-8; marks 6").replace("2-2: 2-6", "2-2: 2-6; gives 2")
    assert edit(stale, remark=True)["text"] == real


def test_changing_the_numbering_keeps_a_diagrams_sense(stranger):
    text = '[Kind "position"]\n[Diagram "1:13 6:2 / 1:15"]\n'
    changed = stranger.api("editor/", {"text": text, "tag": "Numbering", "value": "guiton"})
    assert '[Diagram "T:13 5:2 / T:15"]' in changed["text"]


def test_the_faults_that_a_record_keeps_are_not_rewritten(edit):
    view = edit(LEPEINTRE, remark=True, before=LEPEINTRE)
    assert (view["text"], view["upset"]["rewrites"]) == (LEPEINTRE, [])


def test_only_the_marks_that_a_change_upset_are_shown_and_rewritten(edit):
    before = opening(13).replace("1-3; marks 4", "1-3; marks 0")
    changed = before.replace("13. Black 5-2: 3-8 6-8", "13. Black 2-1: 1-4")
    assert edit(changed, before=before)["upset"]["rewrites"] == [
        {"old": "13. Black 2-1: 1-4; marks 4", "new": "13. Black 2-1: 1-4"}
    ]
    assert edit(changed, before=before, remark=True)["text"] == changed.replace("; marks 4", "")


def test_a_mark_that_the_user_made_wrong_on_purpose_is_not_offered_for_rewriting(edit):
    upset = edit(opening(13), before=opening(13), annotation={"marks": 0})["upset"]
    assert (upset["rewrites"], upset["settled"]) == ([], True)


def test_an_offered_ecole_is_one_that_the_referee_accepts(edit):
    ecoles = edit(opening(13))["ecoles"]
    assert ecoles[0]["label"] == "Cloris marked 0 instead of 4, and Damon took 4 points"
    found = [edit(opening(13), annotation=each["fields"])["findings"] for each in ecoles]
    assert [[finding["code"] for finding in each] for each in found] == [
        ["marked-too-few"],
        ["marked-too-few"],
        ["marked-too-many"],
    ]


UNTIDY = "Café de la Régence\n1. noir 65 1/7 1/6\n{First.}\n\n2. 32 1>6\n"


def test_an_untidy_text_is_judged_as_it_was_typed(edit):
    view = edit(UNTIDY, line=5)
    assert (view["text"], view["lines"], view["index"]) == (UNTIDY, [2, 5], 1)


def test_tidying_gives_the_canonical_form_and_loses_no_word(edit):
    assert edit(UNTIDY, tidy=True)["text"] == (
        "{Café de la Régence}\n1. Black 6-5: 1-7 1-6 {First.}\n2. White 3-2: 1-6\n"
    )


@pytest.mark.parametrize(
    ("asked", "result"),
    [
        ({"dice": "21", "play": "1-4"}, f"{UNTIDY}3. Black 2-1: 1-4\n"),
        ({"line": 5, "dice": "21", "play": "1-4"}, UNTIDY.replace("32 1>6", "White 2-1: 1-4")),
        ({"tag": "Event", "value": "Café"}, f'[Event "Café"]\n\n{UNTIDY}'),
    ],
    ids=["added", "replaced", "tag"],
)
def test_a_change_to_an_untidy_text_leaves_its_other_lines_as_typed(edit, asked, result):
    assert edit(UNTIDY, **asked)["text"] == result


def test_renaming_a_player_keeps_the_turns_that_were_typed_with_his_name(edit):
    view = edit('[Black "Cloris"]\n1. Cloris 65 1-7 1-6', tag="Black", value="Ariste")
    assert view["text"] == '[Black "Ariste"]\n\n1. Black 6-5: 1-7 1-6\n'


def test_a_turn_that_is_entered_again_keeps_its_comments_and_variations(edit):
    text = "1. White 3-2: 1-6 {One.} {Two.}\n(1. White 3-2: 1-4 1-3)\n"
    assert edit(text, index=0, dice="21", play="1-4")["text"] == text.replace(
        "3-2: 1-6", "2-1: 1-4"
    )


def test_a_turns_comments_stay_apart_when_one_is_changed(edit):
    text = "1. White 3-2: 1-6 {One.} {Two.}\n"
    comment = edit(text)["subject"]["comment"].replace("Two", "Deux")
    assert edit(text, annotation={"comment": comment})["text"] == text.replace("Two", "Deux")


def test_correcting_a_mistyped_numbering_keeps_the_turns_as_typed(edit):
    text = '[Numbering "guitton"]\n\n1. White 6-5: T-6 T-5\n'
    view = edit(text, tag="Numbering", value="guiton")
    assert (view["text"], view["status"]) == (text.replace("guitton", "guiton"), "valid")


def test_the_answer_says_where_the_replay_stops(edit):
    stop = edit(opening(5).replace("3-2: 1-6", "3-2: 1-9"))["stop"]
    assert (stop["index"], "from turn 2." in stop["message"]) == (1, True)


@pytest.mark.parametrize(
    "asked",
    [
        {"text": f"{opening(1)}{{{'a ' * 20_000}}}"},
        {"text": "", "before": f"{opening(1)}{{{'a ' * 20_000}}}"},
        {"text": "".join(f"{n}. 21 ?\n" for n in range(1, 700))},
    ],
    ids=["characters", "before", "turns"],
)
def test_only_a_caller_with_an_account_may_send_a_very_long_text(stranger, owner, asked):
    stranger.api("editor/", asked, status=413)
    owner.api("editor/", asked, status=200)


def test_the_page_of_repairs_counts_every_reading_that_fits_and_names_their_turns(owner):
    game = owner.add(opening(5).replace("5. Black 2-2: 2-6", "5. Black 2-2: 4-8"))
    owner.api(f"games/{game.pk}/repair/", {})
    work()
    best = owner.api(f"games/{game.pk}/repair/")["proposals"][0]
    page = owner.text(f"/games/{game.pk}/repair/")
    assert best["equals"] > 2
    assert f"{best['equals']} corrections fit the rest of the game equally well" in page
    assert ("any of these turns: 3, 5." in page, "stops at turn 5" in page) == (True, True)


def test_the_account_says_when_the_board_no_longer_has_its_numbers(edit):
    warning = "These numbers count from Cloris’s talon. The board is already numbered for Damon"
    assert warning in edit(opening(13))["account"]
    assert "already numbered" not in edit(opening(13), line=6)["account"]
    assert "already numbered" not in edit(LEPEINTRE.partition("2. Black")[0])["account"]


def test_an_annotation_without_a_comment_clears_the_comment(edit):
    view = edit("1. White 6-5: 1-7 1-6 {Bold}\n", annotation={})
    assert view["text"] == "1. White 6-5: 1-7 1-6\n"
