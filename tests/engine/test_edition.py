"""Every book of the library keeps to the conventions of docs/library.md.

A failure lists the Keys of the records that break the rule.
"""

import re
import tomllib
from collections import Counter
from functools import cache
from importlib import resources
from itertools import groupby

import pytest

import engine
from engine.referee import edition, exercises
from engine.referee.game import all_variations
from tests.samples import DATA

FOLDER = resources.files("games") / "historical"
BOOKS = tomllib.loads((FOLDER / "books.toml").read_text("utf-8"))
BOTH_LANGUAGES = re.compile(r"\[%en\]\s*\S.*\[%fr\]\s*\S.*", re.DOTALL)
NOTE = re.compile(rf"\[%ai\](\[%(doubt|silent|slip|answer)\])*{BOTH_LANGUAGES.pattern}", re.DOTALL)
ENGLISH = re.compile(r"\b(the|of|and|line|under|part|chapter|problem|lesson|mybook)\b", re.I)

each_book = pytest.mark.parametrize("book", BOOKS)


@cache
def games_of(book):
    return [engine.replay(record) for record in engine.read_file(FOLDER / f"{book}.ttn")]


def records_of(book):
    return [game.record for game in games_of(book)]


def all_keys():
    return [record.tag("Key") for book in BOOKS for record in records_of(book)]


def ledger_of(book):
    return tomllib.loads((FOLDER / "ledgers" / f"{book}.toml").read_text("utf-8"))["entry"]


def reads_in_both_languages(place):
    return bool(BOTH_LANGUAGES.fullmatch(place) or (place and not ENGLISH.search(place)))


def is_passage_of(book, address):
    prefix = re.escape(BOOKS[book]["transcription"])
    return bool(re.fullmatch(rf"{prefix}\S+\?plain=1#L[0-9]+(-L[0-9]+)?", address))


def test_every_released_key_is_still_there():
    assert set((DATA / "library-keys.txt").read_text().split()) - set(all_keys()) == set()


def test_keys_are_unique_and_fit_in_an_address():
    assert [key for key, count in Counter(all_keys()).items() if count > 1] == []
    assert [key for key in all_keys() if not re.fullmatch("[a-z0-9-]{1,100}", key)] == []


@each_book
def test_every_record_and_variation_replays(book):
    assert [
        (game.record.tag("Key"), line.findings)
        for game in games_of(book)
        for line in (game, *all_variations(game))
        if line.status == "invalid"
    ] == []


@each_book
def test_only_games_and_lessons_relate_faults(book):
    assert [
        (game.record.tag("Key"), game.findings)
        for game in games_of(book)
        if game.record.kind not in ("game", "lesson") and edition.related_faults(game)
    ] == []


@each_book
@pytest.mark.parametrize("tag", ["Title", "Titre"])
def test_no_two_titles_on_a_shelf_are_alike(book, tag):
    titles = Counter(record.tag(tag) for record in records_of(book))
    assert [title for title, count in titles.items() if count > 1 or not title] == []


@each_book
def test_every_comment_is_a_note_by_ai_in_both_languages(book):
    assert [
        (record.tag("Key"), comment)
        for record in records_of(book)
        for comment in edition.all_comments(record)
        if not NOTE.fullmatch(comment)
    ] == []


@each_book
def test_page_chapter_and_transcription_read_in_both_languages(book):
    assert [
        record.tag("Key")
        for record in records_of(book)
        if not BOTH_LANGUAGES.fullmatch(record.tag("Chapter"))
        or len(record.tag("Chapter")) > 200
        or not BOTH_LANGUAGES.fullmatch(record.tag("Transcription"))
        or not reads_in_both_languages(record.tag("Page", "-"))
    ] == []


@each_book
def test_every_record_names_its_book_and_links_to_its_passage(book):
    assert [
        record.tag("Key")
        for record in records_of(book)
        if record.tag("Source") != BOOKS[book]["source"]["name"]
        or not is_passage_of(book, record.tag("Passage"))
    ] == []


@each_book
@pytest.mark.parametrize("tag", ["Chapter", "Figure"])
def test_the_records_of_a_chapter_or_a_figure_stand_together(book, tag):
    runs = Counter(value for value, _ in groupby(r.tag(tag) for r in records_of(book)))
    assert [value for value, count in runs.items() if value and count > 1] == []


@each_book
def test_every_exercise_can_answer_what_it_asks(book):
    assert [
        game.record.tag("Key")
        for game in games_of(book)
        if set(exercises.questions(game)) != set(game.record.tag("Asks").split())
        or (game.record.kind == "exercise" and not game.record.tag("Asks"))
    ] == []


@each_book
def test_every_question_on_the_best_play_has_a_right_answer(book):
    assert [
        game.record.tag("Key")
        for game in games_of(book)
        if "play" in exercises.questions(game)
        and "right" not in [exercises.verdict_of_line(game, x) for x in exercises.book_lines(game)]
    ] == []


@each_book
def test_added_checkers_are_in_the_diagram(book):
    assert [
        record.tag("Key")
        for record in records_of(book)
        if record.tag("Added") and edition.added_checkers(record) == edition.NONE_ADDED
    ] == []


@each_book
def test_every_link_leads_to_a_record(book):
    linked = {
        key
        for record in records_of(book)
        for key in record.tag("Same").split() + re.findall(r"\[%see (?!https://)(\S+)", record.text)
    }
    assert linked - set(all_keys()) == set()


@each_book
def test_the_ledger_names_every_record_and_no_unknown_key(book):
    named = {key for entry in ledger_of(book) for key in entry.get("records", [])}
    assert {record.tag("Key") for record in records_of(book)} - named == set()
    assert named - set(all_keys()) == set()


@each_book
def test_each_entry_of_the_ledger_has_records_or_a_reason_and_a_passage(book):
    def explains_itself(entry):
        has_reason = BOTH_LANGUAGES.fullmatch(entry.get("reason", ""))
        return has_reason and is_passage_of(book, entry.get("passage", ""))

    assert [
        entry
        for entry in ledger_of(book)
        if entry.keys() - {"place", "records", "reason", "passage"}
        or not reads_in_both_languages(entry["place"])
        or not (entry.get("records") or explains_itself(entry))
    ] == []
