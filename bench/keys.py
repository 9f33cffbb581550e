"""Count the keys that Soumille's game takes in the editor: python -m bench.keys

It asks the editor's own script for the choices, in Chromium, and for each turn finds the
shortest run of figures that puts the book's play first. Each turn is then really typed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import resources

from playwright.sync_api import Page, expect, sync_playwright

import engine
from engine.notation.record import Turn
from engine.notation.writer import write_play

SHORTEST = """async ([text, dice, play]) => {
  const { choicesFor } = await import("/static/js/editor/choices.js");
  const { call } = await import("/static/js/editor/api.js");
  const offer = await call("POST", "editor/", { text, dice, first: "black" });
  const wanted = offer.plays.find((each) => each.spellings.includes(play));
  const spellings = wanted?.spellings ?? { leaves: ["0"], end: ["end"] }[play] ?? [];
  const begun = spellings
    .flatMap((spelling) => [spelling, spelling.replace(/\\W/g, "")])
    .flatMap((keys) => [...Array(keys.length + 1).keys()].map((n) => keys.slice(0, n)));
  const works = (keys) => choicesFor(offer, keys, {})[0]?.play === (wanted?.play ?? play);
  return begun.filter(works).sort((a, b) => a.length - b.length)[0] ?? null;
}"""


def keys_for(page: Page, turn: Turn) -> list[str]:
    play, dice = write_play(turn.play, turn.side), "".join(map(str, turn.dice))
    typed = page.evaluate(SHORTEST, [page.input_value("#text"), dice, play])
    if typed is None:  # A fausse case is written in full, and is the last of the choices.
        return [*dice, *play, "ArrowUp", "Enter"]
    return [*dice, *typed, "Enter"]


def transcribe(page: Page) -> None:
    text = (resources.files("games") / "historical/soumille-1738.ttn").read_text("utf-8")
    (record,) = engine.read_games(text)
    page.select_option("#first", "black")
    page.fill("[data-tag=Rules]", record.tag("Rules"))
    page.uncheck("#with-marks")
    page.focus("#entry")
    count = 0
    for turn in record.turns:
        expect(page.locator("#prompt")).to_contain_text(f"Turn {turn.number}:")
        for key in keys_for(page, turn):
            if key == "ArrowUp":
                page.wait_for_timeout(200)
            page.keyboard.press(key)
            count += 1
        expect(page.locator("#text")).to_have_value(re.compile(rf"\n{turn.number}\. "))
        faults = {
            "marks": turn.clauses.marks,
            "gives": turn.clauses.gives,
            **{f"ecole_{side}": points for side, points in turn.clauses.ecoles},
            **{f"trous_{side}": trous for side, trous in turn.clauses.trous},
        }
        if any(f.turn == turn.number for f in engine.replay(record).findings):
            page.evaluate("document.getElementById('annotation').parentNode.open = true")
            for name, value in faults.items():
                if value is not None:
                    page.fill(f"[name={name}]", str(value))
            page.focus("#entry")
            page.wait_for_timeout(500)
    typed = engine.replay(next(engine.read_games(page.input_value("#text"))))
    assert [t.after for t in typed.turns] == [t.after for t in engine.replay(record).turns]
    print(f"{count} keys for {len(record.turns)} turns: {count / len(record.turns):.1f} a turn")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "trictrac_site", "serve", "--web-only", "--port", "0"]
        environment = os.environ | {"TRICTRAC_DATA_DIR": folder, "DATABASE_URL": ""}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                site, link = (
                    server.stdout.readline().split()[4],
                    server.stdout.readline().split()[-1],
                )
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                page.goto(link)
                for field in ("username", "password1", "password2"):
                    page.fill(f"[name={field}]", "bench" if field == "username" else "bezet-1738")
                page.keyboard.press("Enter")
                page.wait_for_url(site)
                page.goto(f"{site}editor/")
                transcribe(page)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
