// A game against the evaluator. It stays in the browser, with the throw in hand, until it is archived.

import { byId, filled, make, percent, remembered, throwDice } from "./table.js";

const SHOW_THROW = 1100;
const title = (side) => side[0].toUpperCase() + side.slice(1);

export function playComputer(table, { words: said }) {
  const fresh = () => ({ text: "", first: Number(throwDice()[0]) > 3 ? "white" : "black", mine: "white", dice: null, turns: [] });
  let game = remembered.get("game") ?? fresh();
  const ownMarks = byId("own-marks");
  ownMarks.checked = remembered.get("own-marks");
  ownMarks.onchange = () => remembered.set("own-marks", ownMarks.checked);

  function tagged() {
    const other = game.mine === "white" ? "black" : "white";
    const tags = { [title(game.mine)]: said.you, [title(other)]: said.computer, Computer: title(other) };
    const rest = game.text.replace(/^\[(White|Black|Computer) .*\n/gm, "");
    return Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`).join("") + rest;
  }

  function save(changes) {
    remembered.set("game", Object.assign(game, changes));
    const choices = game.turns.filter(({ forced }) => !forced);
    const lost = choices.reduce((sum, { loss }) => sum + loss, 0) / (choices.length || 1);
    const errors = game.turns.filter(({ html }) => html).flatMap(({ line, html }) => [make("p", { textContent: line }), make("div", { innerHTML: html })]);
    byId("reviewed").replaceChildren(make("h3", { textContent: filled(said.rate, { mine: percent(lost), count: choices.length }) }), ...errors);
    if (byId("archive")) byId("archive").text.value = game.text;
  }

  async function myTurn(request) {
    const view = await table.ask(request);
    let { plays } = view.offer;
    let marks = game.marks ?? null;
    if (ownMarks.checked && marks === null && !view.offer.wins) {
      table.show(view, { secret: true });
      save({ marks: (marks = await table.count(said.marks)) });
    }
    table.show(view);
    const wrong = marks !== null && marks !== view.offer.marks;
    if (wrong) plays = plays.filter(({ play }) => play !== "leaves");
    table.say(wrong ? `École! ${said.wrong}` : said.choose);
    const after = await table.ask({ ...request, marks, play: await table.play(view, { plays }) });
    const { line, loss, forced, opinion } = after;
    game.turns.push({ line, loss, forced, html: opinion.grade && opinion.html });
    return after;
  }

  async function itsTurn(request) {
    await table.wait(SHOW_THROW / 2);
    table.show(await table.ask(request));
    await table.wait(SHOW_THROW);
    return table.ask({ ...request, play: "best" });
  }

  async function go() {
    save({ text: tagged() });
    let view = await table.ask({ text: game.text, first: game.first });
    for (;;) {
      table.show(view);
      byId("prompt").textContent = view.prompt;
      if (view.over) return;
      const mine = view.thrower === game.mine;
      save({ dice: game.dice || (mine ? await table.dice({ free: false }) : throwDice()) });
      view = await (mine ? myTurn : itsTurn)({ text: game.text, first: game.first, dice: game.dice });
      save({ text: view.text, dice: null, marks: null });
    }
  }

  byId("restart").addEventListener("click", () => {
    if (game.turns.length && !confirm(said.giveUp)) return;
    table.abandon();
    game = fresh();
    go();
  });
  byId("review").onclick = ({ currentTarget: button }) => {
    byId("reviewed").hidden = !byId("reviewed").hidden;
    button.ariaPressed = !byId("reviewed").hidden;
  };
  byId("download").onclick = () => make("a", { href: URL.createObjectURL(new Blob([game.text])), download: "game.ttn" }).click();
  // Another tab has played on, and this one follows it.
  addEventListener("storage", ({ key }) => {
    if (key !== "study-game") return;
    table.abandon();
    addEventListener("focus", () => location.reload(), { once: true });
  });
  go();
}
