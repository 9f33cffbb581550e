// The course: a position, a throw, and something to count or to play.

import { byId, filled, make, remembered } from "./table.js";

export function solve(table, { mode, puzzles, words: said }) {
  const progress = remembered.get(mode) ?? { at: 0, done: [] };

  /** Resolves with the right count if the user missed it, and else with null. */
  async function attempt({ text, first, dice, task, goal, marks = "" }) {
    const view = await table.ask({ text, first, dice });
    table.show(view, { secret: task !== "play", marks });
    if (task !== "play") {
      const right = (await table.count(said[task])) === view.offer[task];
      table.show(view, { marks });
      return right ? null : view.offer[task];
    }
    table.say(said.choose);
    const plays = view.offer.plays.filter(({ play }) => play !== "leaves" || goal === play);
    let play = await table.play(view, { plays });
    while (goal && play !== goal) {
      table.show(view);
      table.say(said.again);
      play = await table.play(view, { plays });
    }
    table.show(await table.ask({ text, first, dice, play }), { opinion: play === "leaves" });
    return null;
  }

  function drawProgress() {
    remembered.set(mode, progress);
    const steps = puzzles.map(({ title }, n) => {
      const item = make("li");
      const className = progress.done.includes(n) ? "done" : "";
      item.append(make("button", { textContent: n + 1, title, className, ariaCurrent: n === progress.at, onclick: () => go(n) }));
      return item;
    });
    byId("steps").replaceChildren(...steps);
  }

  async function go(at) {
    table.abandon();
    const puzzle = puzzles[(progress.at = at % puzzles.length)];
    drawProgress();
    byId("prompt").textContent = puzzle.title;
    Object.assign(byId("prose"), { textContent: puzzle.prose, hidden: !puzzle.prose });
    const points = await attempt(puzzle);
    const right = points === null;
    progress.done = [...new Set([...progress.done, progress.at])];
    drawProgress();
    table.say(right ? said.right : filled(said.wrong, { points }));
    if (progress.at === puzzles.length - 1) return (byId("onward").hidden = false);
    await table.next();
    go(progress.at + 1);
  }

  go(progress.at);
}
