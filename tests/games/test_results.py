"""A result has an identity: sheets that are sent again, corrections, and undoing an import."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.archive import revisions
from games.jobs import queue
from games.models import Event, Game, Import, Upload
from tests.games.conftest import work
from tests.games.results import result
from tests.games.test_preview import held, store
from tests.samples import opening

HEAD = "Date;Tournoi;Blanc;Noir;Score\n"
ANNE = "14/03/2026;Coupe;Anne;Luc;12-7\n"
PAUL = "14/03/2026;Coupe;Paul;Valère;3-12\n"
ANNE_CORRECTED = ANNE.replace("12-7", "12-8")


def post(visitor, sheet, **options):
    """Send a sheet through the API, and do no work."""
    file = SimpleUploadedFile("saison.csv", sheet.encode())
    answer = visitor.post("/api/v1/imports/", {"files": [file], **options})
    assert answer.status_code == 202, answer.content
    return answer.json()["id"]


def send(visitor, sheet, **options):
    pk = post(visitor, sheet, **options)
    work()
    return visitor.api(f"imports/{pk}/")


def outcomes(report):
    return report["progress"]["outcomes"]


def notices(report):
    return " ".join(report["uploads"][0]["notices"])


def scores():
    live = Game.objects.live().order_by("pk")
    return [game.current_revision().record().tag("Final") for game in live]


@pytest.mark.parametrize(
    "again",
    [
        "Saison 2026\n" + HEAD + ANNE,
        HEAD + ANNE + "1 partie\n",
        HEAD + "14/03/2026;COUPE;luc;ANNE;7-12\n",
        "Blanc;Noir;Vainqueur;Date;Tournoi\nAnne;Luc;Anne;14 mars 2026;Coupe\n",
        "N°;" + HEAD + "7;" + ANNE,
        result("Anne", "Luc", Date="2026-03-14", Event="Coupe"),
    ],
)
def test_the_same_result_in_another_dress_is_not_added(owner, again):
    send(owner, "Ancien titre\n" + HEAD + ANNE)
    assert outcomes(send(owner, again)) == {"repeat": 1}


def test_a_sheet_sent_again_adds_only_its_new_rows(owner):
    send(owner, "Titre\n" + HEAD + ANNE + "1 partie\n")
    report = send(owner, "Titre\n" + HEAD + PAUL + ANNE + "2 parties\n")
    assert (outcomes(report), notices(report)) == ({"added": 1, "repeat": 1}, "")


def test_files_of_one_import_repeat_but_never_correct_each_other(owner):
    sheets = [HEAD + ANNE + "1 partie\n", HEAD + ANNE + PAUL, HEAD + ANNE_CORRECTED]
    files = [SimpleUploadedFile("saison.csv", sheet.encode()) for sheet in sheets]
    owner.post("/api/v1/imports/", {"files": files, "update": "true"})
    work()
    assert scores() == ["12-7", "3-12", "12-8"]
    assert "another score" in Upload.objects.latest("pk").notices[0]


def test_an_event_and_a_round_are_an_identity_without_a_date(owner):
    head = "Tournoi;Ronde;Blanc;Noir;Score\n"
    send(owner, head + "Coupe;3;Anne;Luc;12-7\n")
    assert outcomes(send(owner, head + "Coupe;III;Anne;Luc;12-8\n", update=True)) == {"revised": 1}


def test_without_an_identity_only_an_identical_row_is_a_repeat(owner):
    head = "Blanc;Noir;Score;Notes\n"
    send(owner, head + "Anne;Luc;12-7;\nAnne;Paul;12-1;le matin\n")
    again = "Titre\n" + head + "Anne;Luc;12-8;\nAnne;Luc;12-7;\nAnne;Paul;12-1;le soir\n"
    assert outcomes(send(owner, again, update=True)) == {"added": 2, "repeat": 1}


def test_a_rematch_is_paired_by_equal_scores_and_then_in_order(owner, monkeypatch):
    monkeypatch.setattr(queue, "GAMES_A_JOB", 1)
    send(owner, HEAD + "".join(ANNE.replace("12-7", s) for s in ("12-1", "12-2", "12-3")))
    rows = (ANNE.replace("12-7", score) for score in ("12-9", "12-8", "12-1", "12-1"))
    send(owner, HEAD + "".join(rows), update=True)
    assert scores() == ["12-1", "12-9", "12-8", "12-1"]


@pytest.mark.parametrize("at_once", [1, 50])
def test_a_text_that_holds_a_result_twice_gives_it_once(owner, monkeypatch, at_once):
    monkeypatch.setattr(queue, "GAMES_A_JOB", at_once)
    text = opening(3) + result("Anne", "Luc", Date="2026-03-14") * 2 + opening(4)
    assert outcomes(send(owner, text)) == {"added": 3, "repeat": 1}


def test_update_revises_a_changed_score_and_keeps_it_private(owner):
    send(owner, HEAD + ANNE, visibility="private", licence="CC0")
    assert outcomes(send(owner, HEAD + ANNE_CORRECTED, update="true")) == {"revised": 1}
    game = Game.objects.get()
    assert (game.revision, game.score, game.visibility) == (2, "12/0 8/0", "private")
    assert game.current_revision().record().tag("Licence") == "CC0"


def test_without_update_a_changed_score_is_added_and_a_notice_names_the_earlier(owner):
    send(owner, HEAD + ANNE)
    report = send(owner, HEAD + ANNE_CORRECTED)
    assert scores() == ["12-7", "12-8"]
    assert f"game {Game.objects.earliest('pk').pk} (Anne 12–7 Luc" in notices(report)
    assert "--update" in notices(report)


def test_a_score_can_be_corrected_back_but_an_old_sheet_is_never_added(owner):
    send(owner, HEAD + ANNE, update=True)
    send(owner, HEAD + ANNE_CORRECTED, update=True)
    assert "left as it is" in notices(send(owner, "Titre\n" + HEAD + ANNE))
    assert scores() == ["12-8"]
    send(owner, HEAD + ANNE, update=True)
    assert scores() == ["12-7"]


def test_a_new_detail_is_a_change_and_never_another_game(owner):
    send(owner, HEAD + ANNE)
    sheet = HEAD.replace("\n", ";Bredouille\n") + ANNE.replace("\n", ";oui\n")
    assert outcomes(send(owner, sheet)) == {"repeat": 1}
    assert outcomes(send(owner, sheet, update=True)) == {"revised": 1}
    assert len(owner.ids("bredouille=grande")) == 1


@pytest.mark.parametrize(
    ("slip", "mended"), [("14/03", "15/03"), ("Coupe", "Tournoi"), ("Luc", "Lucas")]
)
def test_a_row_that_differs_in_one_part_is_a_probable_correction(owner, slip, mended):
    send(owner, HEAD + ANNE)
    sheet, game = HEAD + ANNE.replace(slip, mended), Game.objects.get()
    report = send(owner, sheet, update=True)
    assert (outcomes(report), f"--correct {game.pk}" in notices(report)) == ({"added": 1}, True)
    owner.api(f"imports/{report['id']}/undo/", {})
    assert outcomes(send(owner, sheet, correct=game.pk)) == {"revised": 1}
    assert outcomes(send(owner, "Titre\n" + sheet)) == {"repeat": 1}


def test_the_same_score_a_week_later_is_new_beside_the_first(owner):
    send(owner, HEAD + ANNE)
    report = send(owner, HEAD + ANNE.replace("14/", "21/") + ANNE)
    assert (outcomes(report), notices(report)) == ({"added": 1, "repeat": 1}, "")


def test_a_date_that_was_unsettled_is_the_same_day_once_it_is_settled(owner):
    early = ANNE.replace("14/", "07/")
    send(owner, HEAD + early)
    report = send(owner, HEAD + early + PAUL, update=True)
    assert outcomes(report) == {"added": 1, "revised": 1}
    assert Game.objects.earliest("pk").date == "2026-03-07"
    assert outcomes(send(owner, "Titre\n" + HEAD + early, update=True)) == {"repeat": 1}


def test_rows_whose_date_a_release_left_empty_are_not_added_again(owner):
    sheet = HEAD + ANNE + ";;Paul;Valère;3-12\n"
    send(owner, sheet, fill="none")
    assert outcomes(send(owner, "Titre\n" + sheet)) == {"repeat": 2}
    assert outcomes(send(owner, sheet, update=True)) == {"repeat": 1, "revised": 1}


@pytest.mark.parametrize(
    ("as_released", "cells"),
    [({"Final": "12-3", "Result": "Black"}, "Luc;12-3"), ({"Final": "12-0"}, ";12-0 (forfait)")],
)
def test_a_row_that_a_release_read_otherwise_is_no_second_game(owner, as_released, cells):
    send(owner, result("Anne", "Luc", Date="2026-03-14", **as_released))
    sheet = f"Date;Blanc;Noir;Vainqueur;Score\n14/03/2026;Anne;Luc;{cells}"
    assert outcomes(send(owner, sheet)) == {"repeat": 1}
    assert outcomes(send(owner, sheet, update=True)) == {"revised": 1}


def test_a_row_that_dates_a_result_from_elsewhere_is_a_probable_correction(owner):
    send(owner, result("Anne", "Luc"))
    assert outcomes(send(owner, HEAD + ANNE, correct="all")) == {"revised": 1}


def test_nobodys_sheet_changes_a_result_that_he_may_not_edit(owner, colleague, editor):
    send(owner, HEAD + ANNE)
    report = send(colleague, HEAD + ANNE_CORRECTED, update=True, correct=Game.objects.get().pk)
    assert (scores(), "Only the person who added" in notices(report)) == (["12-7"], True)
    send(editor, HEAD + ANNE_CORRECTED, update=True)
    assert scores() == ["12-8"]


def test_anothers_private_result_is_not_even_hinted_at(owner, colleague):
    send(owner, HEAD + ANNE, visibility="private")
    report = send(colleague, HEAD + ANNE_CORRECTED)
    assert (outcomes(report), notices(report)) == ({"added": 1}, "")


def test_a_deleted_result_stays_deleted_when_its_row_comes_again(owner):
    send(owner, HEAD + ANNE)
    revisions.set_deleted(Game.objects.get(), True, owner.user)
    assert outcomes(send(owner, HEAD + PAUL + ANNE)) == {"added": 1, "deleted": 1}


def test_a_row_whose_game_was_given_its_moves_is_not_added_again(owner):
    send(owner, HEAD + ANNE)
    owner.edit(Game.objects.get(), text=opening(3), base_revision=1)
    work()
    assert outcomes(send(owner, HEAD + ANNE + PAUL)) == {"added": 1, "repeat": 1}


def test_a_player_who_meets_himself_gets_a_notice(owner):
    assert "same player" in notices(send(owner, HEAD + PAUL.replace("Paul", "VALERE")))


@pytest.mark.parametrize(("score", "counted_as"), [("7-5", "white"), ("6-6", "refait")])
def test_a_short_score_counts_as_before_with_a_notice(owner, score, counted_as):
    report = send(owner, HEAD + ANNE.replace("12-7", score))
    assert (Game.objects.get().result, "--short" in notices(report)) == (counted_as, True)


def test_an_event_may_play_to_fewer_trous(owner):
    send(owner, HEAD + PAUL)
    owner.api(f"events/{Event.objects.get().pk}/", {"trous_to_win": 7}, "patch")
    assert notices(send(owner, HEAD + ANNE.replace("12-7", "7-5"))) == ""


def test_the_preview_asks_once_whether_a_short_game_ended(owner):
    short = ANNE.replace("12-7", "7-5")
    url, file = held(owner, HEAD + short)
    owner.post(url, {"action": "store"})
    assert "Did this game really end so?" in owner.text(url)
    owner.post(url, {"action": "store", f"{file}-short": "unfinished"})
    work()
    assert (Game.objects.get().result, Game.objects.get().status) == ("", "valid")
    assert "really end" not in owner.text(held(owner, HEAD + short + PAUL)[0])
    send(owner, HEAD + ANNE, update=True)
    assert Game.objects.get().result == "white"


def test_the_preview_lists_what_is_new_unchanged_and_changed(owner):
    send(owner, HEAD + ANNE + PAUL, visibility="private")
    url, _file = held(owner, HEAD + "21/03/2026;Coupe;Anne;Paul;12-1\n" + ANNE_CORRECTED + PAUL)
    page = owner.text(url)
    assert all(f"<b>1</b> {kind} result" in page for kind in ("new", "unchanged", "changed"))
    store(owner, url)
    assert scores() == ["12-8", "3-12", "12-1"]


def test_the_preview_corrects_only_the_rows_that_are_ticked(owner):
    send(owner, HEAD + ANNE + PAUL)
    url, file = held(owner, HEAD + ANNE_CORRECTED + PAUL.replace("3-12", "4-12"))
    assert owner.text(url).count(" checked>") == 2
    store(owner, url, {f"{file}-update_games": f"{Game.objects.earliest('pk').pk}.1"})
    assert (scores(), Upload.objects.latest("pk").notices) == (["12-8", "3-12", "4-12"], [])


def test_the_preview_leaves_out_a_change_to_anothers_result(owner, colleague):
    send(owner, HEAD + ANNE)
    store(colleague, held(colleague, HEAD + ANNE_CORRECTED + PAUL)[0])
    assert scores() == ["12-7", "3-12"]


def held_together(visitor, *sheets):
    files = [SimpleUploadedFile("soirée.csv", sheet.encode()) for sheet in sheets]
    return visitor.post("/import/", {"files": files}).url


def test_a_file_that_the_preview_did_not_show_changes_no_result(owner):
    send(owner, HEAD + ANNE)
    store(owner, held_together(owner, *[HEAD + PAUL] * 4, HEAD + ANNE_CORRECTED))
    assert scores() == ["12-7", "3-12", "12-8"]
    assert "another score" in Upload.objects.latest("pk").notices[0]


def test_a_result_that_was_edited_after_the_preview_is_not_overwritten(owner):
    send(owner, HEAD + ANNE)
    url, file = held(owner, HEAD + ANNE_CORRECTED)
    game = Game.objects.get()
    owner.edit(game, text=game.current_revision().text.replace("12-7", "12-9"), base_revision=1)
    owner.post(
        url, {"action": "store", f"{file}-update": "all", f"{file}-update_listed": f"{game.pk}.1"}
    )
    work()
    assert scores() == ["12-9", "12-8"]


def test_reading_all_files_one_way_keeps_each_ones_answers(owner):
    url = held_together(owner, HEAD + ANNE, HEAD + PAUL.replace("3-12", "3-5"))
    first, second = Upload.objects.all()
    owner.post(url, {"action": "look", f"file-{second.pk}-short": "unfinished"})
    owner.post(url, {"action": "all", f"file-{first.pk}-dates": "day-first"})
    assert Upload.objects.latest("pk").choices == {"dates": "day-first", "short": "unfinished"}


def test_a_correction_without_a_remark_keeps_the_stored_comments(owner):
    send(owner, HEAD.replace("\n", ";Notes\n") + ANNE.replace("\n", ";Belle partie\n"))
    send(owner, HEAD + ANNE_CORRECTED, update=True)
    record = Game.objects.get().current_revision().record()
    assert (record.tag("Final"), record.comments) == ("12-8", ("Belle partie",))


def test_the_preview_waits_for_an_answer_on_a_probable_correction(owner):
    send(owner, HEAD + ANNE)
    url, file = held(owner, HEAD + ANNE.replace("14/", "15/"))
    owner.post(url, {"action": "store"})
    assert "Probable corrections" in owner.text(url)
    store(owner, url, {f"{file}-correct": "all"})
    assert Game.objects.get().date == "2026-03-15"


def test_the_preview_tells_of_a_near_name_and_of_a_row_that_is_gone(owner):
    send(owner, HEAD + ANNE + PAUL.replace("Paul", "Bernard Lefèvre"))
    page = owner.text(held(owner, HEAD + ANNE + "21/03/2026;Coupe;B. Lefèvre;Luc;12-1\n")[0])
    assert "“B. Lefèvre” is a new name that looks like another: Bernard Lefèvre." in page
    assert "and the file does not" in page


@pytest.fixture
def second(owner):
    """An import that corrects one result and adds another."""
    send(owner, HEAD + ANNE)
    return Import.objects.get(pk=send(owner, HEAD + ANNE_CORRECTED + PAUL, update=True)["id"])


def test_an_import_is_undone_in_one_step_and_brought_back(owner, second):
    url = second.get_absolute_url()
    for _twice in range(2):
        owner.post(url, {"action": "undo"})
    assert (scores(), "Bring this import back" in owner.text(url)) == (["12-7"], True)
    owner.post(url, {"action": "bring-back"})
    assert scores() == ["12-8", "3-12"]


def test_an_undone_import_can_be_sent_again_and_never_counts_twice(owner, second):
    owner.api(f"imports/{second.pk}/undo/", {})
    send(owner, HEAD + ANNE_CORRECTED + PAUL.replace("3-12", "4-12"), update=True)
    assert owner.api(f"imports/{second.pk}/restore/", {}) == {"changed": 0, "left": 2}
    assert scores() == ["12-8", "4-12"]


def test_undone_games_with_moves_can_be_sent_again_privately(owner):
    owner.api(f"imports/{send(owner, opening(3))['id']}/undo/", {})
    send(owner, opening(3), visibility="private")
    assert Game.objects.live().get().visibility == "private"


def test_undoing_keeps_a_later_correction(owner, second):
    send(owner, HEAD + ANNE.replace("12-7", "12-9"), update=True)
    assert owner.api(f"imports/{second.pk}/undo/", {}) == {"changed": 1, "left": 1}
    assert scores() == ["12-9"]


def test_undoing_keeps_an_added_game_that_was_edited_since(owner, second):
    send(owner, HEAD + PAUL.replace("3-12", "4-12"), update=True)
    assert owner.api(f"imports/{second.pk}/undo/", {}) == {"changed": 1, "left": 1}
    assert scores() == ["12-7", "4-12"]


def test_the_same_score_in_a_later_week_does_not_keep_a_game_from_coming_back(owner, second):
    owner.api(f"imports/{second.pk}/undo/", {})
    send(owner, HEAD + PAUL.replace("14/", "21/"))
    assert owner.api(f"imports/{second.pk}/restore/", {}) == {"changed": 2, "left": 0}


def test_bringing_back_leaves_a_game_that_was_deleted_by_itself(owner, second):
    revisions.set_deleted(Game.objects.latest("pk"), True, owner.user)
    owner.api(f"imports/{second.pk}/undo/", {})
    owner.api(f"imports/{second.pk}/restore/", {})
    assert scores() == ["12-8"]


def test_only_its_sender_or_an_editor_undoes_an_import(owner, colleague, editor, second):
    colleague.api(f"imports/{second.pk}/undo/", {}, status=404)
    editor.api(f"imports/{second.pk}/undo/", {})
    owner.api(f"imports/{second.pk}/restore/", {}, status=403)


def test_an_import_is_not_undone_while_it_is_read(owner):
    owner.api(f"imports/{post(owner, HEAD + ANNE)}/undo/", {}, status=409)
    assert not Upload.objects.get().done
