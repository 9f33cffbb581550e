"""Sheets of results at the command line."""

SHEET = "Date;Blanc;Noir;Score\n2026-03-14;Anne;Luc;12-7\n"


def test_update_corrects_a_score_that_would_otherwise_be_added(archive):
    archive.run("import", archive.write(SHEET))
    corrected = archive.run("import", "--update", archive.write(SHEET.replace("12-7", "12-8")))
    assert "0 added, 1 revised" in corrected.stdout
    added = archive.run("import", archive.write(SHEET.replace("12-7", "12-9")))
    assert "although game 1 (Anne 12–8 Luc, 2026-03-14)" in added.stdout
