"""An exercise's page judges an answer by what the book asks."""

import re
from urllib.parse import urlencode

import pytest

from games.models import Collection
from tests.games.small_library import exercise, loaded_small_library  # noqa: F401

RIGHT, WRONG = 'data-outcome="right"', "Not quite."
# White's grand jan is full, and conserving it completes a trou.
FULL = {"Diagram": "1:3 7:2 8:2 9:2 10:2 11:2 12:2 / 1:9 7:2 8:2 12:2", "Score": "0/8 0/2"}
CHOICE = """White 4-2: 1-5 1-3 {The best.}
(1. White 4-2: 1-7? {Too fast.})"""
OPEN = """White 2-1: 1-3 1-2 {The best.}
(1. White 2-1: 1-4! {As good.})
(1. White 2-1: 9-11 9-10 {Possible.})"""


@pytest.fixture
def ask(owner, stranger):
    """Adds an exercise, and returns a function that answers it."""

    def add(turn, **tags):
        text = exercise("x", turn, **tags)
        address = owner.add(text.replace("\n1. None\n", "")).get_absolute_url()
        return lambda **answer: stranger.text(f"{address}?{urlencode(answer)}")

    return add


def test_the_question_shows_nothing_of_the_answer(ask):
    page = ask("White 6-1: end {The secret.}")()
    assert "White throws 6-1. What does the throw score?" in page
    assert ("The secret." in page, 'class="price"' in page) == (False, False)


def test_the_answer_is_shown_on_request_and_solves_nothing(ask):
    page = ask("White 6-1: end {The secret.}")(answer=1)
    assert ("The secret." in page, "White marks 2 points." in page, RIGHT in page) == (
        *(True, True, False),
    )


def test_the_best_play_is_told_before_what_the_throw_scores(ask):
    page = ask(CHOICE, Asks="score play", **FULL)(answer=1)
    assert page.index("The best.") < page.index("White marks 4 points.")


def test_a_decision_says_which_points_leaving_would_lose(ask):
    page = ask("White 3-3: end", Asks="decision", **FULL)(decision="leave")
    assert "With the 8 points marked before, that makes 14." in page
    assert "Leaving gives up the 2 points beyond that." in page


def test_a_count_must_be_right_for_both_players(ask):
    answer = ask("White 6-1: end")
    assert RIGHT in answer(marks=2, gives="")
    assert "Points for White: you said 4, and the answer is 2." in answer(marks=4)
    assert "Points for Black: you said 2, and the answer is 0." in answer(marks=2, gives=2)


@pytest.mark.parametrize("typed", ["", "two", "-2", "9" * 50])
def test_a_count_that_is_no_number_is_asked_again(ask, typed):
    page = ask("White 6-1: end {The secret.}")(marks=typed)
    assert ("id_marks_error" in page, "The secret." in page) == (True, False)


def test_a_disputed_count_shows_both_answers_and_accepts_that_of_the_rules(ask):
    page = ask("White 6-1: end; marks 4 {[%ai][%slip]A miscount.}")(marks=2)
    assert RIGHT in page
    assert "The book gives White 4 points here, but the rules give 2." in page


def test_no_player_is_blamed_for_points_that_the_book_passes_over(ask):
    page = ask("White 6-1: end; marks 0 {[%ai][%silent]No word.}", Kind="lesson")()
    assert "The rules give White 2 points here. The book does not count them." in page
    assert "The book records" not in page


def test_any_play_that_holds_is_right_when_the_book_asks_whether_to_hold(ask):
    answer = ask("White 4-2: 1-5 1-3", Asks="decision", **FULL)
    assert RIGHT in answer(decision="hold")
    assert "You would leave, but the book holds." in answer(decision="leave")


def test_a_count_and_a_decision_must_both_be_right(ask):
    answer = ask("White 4-2: leaves", Asks="score decision", **FULL)
    assert RIGHT in answer(marks=4, decision="leave")
    assert WRONG in answer(marks=4, decision="hold")
    assert WRONG in answer(marks=6, decision="leave")


@pytest.mark.parametrize("typed", ["1-5 1-3", "1-3 1-5", "tout à bas"])
def test_the_books_play_is_right_however_it_is_written(ask, typed):
    assert RIGHT in ask(CHOICE, Asks="play", **FULL)(play=typed)


def test_an_answer_that_matches_a_variation_gets_its_verdict_and_comment(ask):
    page = ask(CHOICE, Asks="play", **FULL)(play="1-5 5-7")
    assert "The book calls your choice a mistake." in page
    assert re.search(r'book-line readers">((?!book-line).)*Too fast\.', page, re.DOTALL)


def test_a_play_is_good_playable_or_unknown_to_the_book(ask):
    answer = ask(OPEN, Asks="play")
    assert RIGHT in answer(play="1-4")
    assert "The book also considers your choice" in answer(play="9-10 9-11")
    assert "Your play is lawful, but the book prefers another." in answer(play="1-2 9-11")


@pytest.mark.parametrize("typed", ["7-11 7-9", "end", "?", "<b>", "{", "1-5 1-3 2. Black 2-1: 1-4"])
def test_an_unlawful_or_unreadable_play_is_asked_again(ask, typed):
    page = ask(CHOICE, Asks="play", **FULL)(play=typed)
    assert ("id_play_error" in page, "The best." in page) == (True, False)


def test_leaving_is_offered_as_a_play_where_it_is_lawful(ask):
    answer = ask("White 4-2: 1-7\n(1. White 4-2: leaves? {Too timid.})", Asks="play", **FULL)
    assert 'name="play" value="leaves"' in answer()
    assert "The book calls your choice a mistake." in answer(play="leaves")


def test_the_opponents_points_are_said_to_be_lost_by_leaving(ask):
    tags = {"Diagram": "1:11 10:2 12:2 / 1:9 6:1 8:1 10:2 11:2", "Score": "0/10 0/2"}
    page = ask("White 5-4: leaves", Asks="score decision", **tags)(answer=1)
    assert ("leaves first" in page, "The throw gives" in page) == (True, False)


def test_the_question_names_an_optional_rule(ask):
    assert "applies here: Margot la fendue." in ask("White 6-1: end", Rules="margot")()


def test_any_legal_play_answers_how_a_throw_may_be_played_and_all_are_listed(ask):
    page = ask("White 4-2: end", Asks="legal", **FULL)(play="1-7")
    assert (RIGHT in page, "The rules allow 2 plays:" in page) == (True, True)
    assert "not moved" not in page


def test_a_count_of_chances_shows_which_throws_they_are(ask):
    answer = ask(None, Asks="chances", Chances="hit 16", Thrower="White")
    assert "<mark>" not in answer()
    page = answer(hit=16)
    marked = re.findall(r"<mark>(\d-\d)", page)
    assert (RIGHT in page, len(marked), "4-2" in marked, "4-3" in marked) == (True, 16, True, False)


def test_a_disputed_count_of_chances_shows_both_answers(ask):
    page = ask(None, Asks="chances", Chances="hit 15", Thrower="White")(hit=15)
    assert (WRONG in page, "The book counts 15, but the rules give 16." in page) == (True, True)


def test_an_exercise_that_does_not_say_what_it_asks_asks_for_its_play(ask):
    assert "What is the best play?" in ask("White 2-1: 1-4", Asks="")()


def test_an_address_with_a_turn_opens_the_replay(ask):
    assert "data-replay" in ask("White 6-1: end")(turn=1)


def test_an_exercise_shows_its_chapter_passage_figure_and_next(small_library, stranger):
    hit, miss = small_library.game("hit"), small_library.game("miss")
    page = stranger.text("/library/hit/")
    assert "First, 1700</a> · Hitting" in page
    assert 'href="https://books.example/first#L9"' in page
    assert f'<li><a href="/games/{miss.pk}/">Title of miss</a>' in page
    assert f'rel="next" href="/games/{miss.pk}/' in page
    assert f'rel="prev" href="/games/{hit.pk}/' in stranger.text("/library/miss/")


def test_the_same_position_and_throw_in_another_book_is_linked(small_library, stranger):
    link = f'Same position</dt><dd><a href="/games/{small_library.game("hit").pk}/"'
    assert link in stranger.text("/library/same-hit/")


def test_a_hidden_record_is_neither_linked_nor_found_by_its_key(small_library, editor, stranger):
    editor.edit(small_library.game("hit"), visibility="private")
    stranger.text("/library/hit/", 404)
    shelf = Collection.objects.get(library_key="first").get_absolute_url()
    for page in ("/library/miss/", "/library/same-hit/", shelf):
        assert "Title of hit" not in stranger.text(page)


def test_added_checkers_are_drawn_differently(small_library, stranger):
    assert stranger.text("/library/same-hit/").count("checker white added") == 14


def test_the_librarys_notes_are_signed_by_ai_and_may_link(small_library, stranger):
    assert (
        "<cite>Note written by AI for this archive</cite> <strong>Uncertain reading:</strong> "
        '<a href="/library/hit/">The first</a> agrees.'
    ) in stranger.text("/library/same-hit/?answer=1")


def test_a_books_page_has_its_ledger_and_one_small_board_for_a_figure(small_library, stranger):
    page = stranger.text(Collection.objects.get(library_key="first").get_absolute_url())
    assert (
        "We found 2 figures, problems and worked throws in this book, and the library holds 1"
        in page
    )
    assert "It shows the empty board." in page
    assert page.count('class="thumbnail"') == 1


def test_the_library_says_that_nobody_has_checked_it(small_library, stranger):
    page = stranger.text("/library/")
    assert ("An old book." in page, "Nobody has checked them" in page) == (True, True)
