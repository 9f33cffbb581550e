// A game against the evaluator. It stays in the browser, with the throw in hand, until it is archived.

import { byId, filled, make, remembered, throwDice } from "./table.js";

const SHOW_THROW = 1100;
const MOST_REVIEWED = 600;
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
    if (byId("archive")) byId("archive").text.value = game.text;
  }

  /** The graph and the rates, then each of the user's errors, which shows its position when pointed at. */
  async function review() {
    const rows = game.turns.flatMap(({ row }) => row ?? []).slice(-MOST_REVIEWED);
    if (byId("reviewed").hidden || !rows.length) return byId("reviewed").replaceChildren();
    const { summary } = await table.ask({ text: game.text, first: game.first, rows });
    const errors = game.turns.flatMap(({ line, html, scene }) => {
      const button = make("button", { textContent: line });
      button.onpointerenter = button.onfocus = () => table.board.show(scene);
      button.onpointerleave = button.onblur = () => table.board.show(table.scene);
      return html ? [button, make("div", { innerHTML: html })] : [];
    });
    byId("reviewed").replaceChildren(make("div", { innerHTML: summary }), ...errors);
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
    byId("prompt").textContent = view.prompt;
    const wrong = marks !== null && marks !== view.offer.marks;
    if (wrong) plays = plays.filter(({ play }) => play !== "leaves");
    table.say(wrong ? filled(said.ecole, { points: view.offer.marks }) : said.choose);
    return table.ask({ ...request, marks, play: await table.play(view, { plays }) });
  }

  async function itsTurn(request) {
    await table.wait(SHOW_THROW / 2);
    table.show(await table.ask(request));
    await table.wait(SHOW_THROW);
    return table.ask({ ...request, play: "best" });
  }

  async function go() {
    table.turn(game.mine === "black");
    save({ text: tagged() });
    let view = await table.ask({ text: game.text, first: game.first });
    for (;;) {
      table.show(view);
      byId("prompt").textContent = view.prompt;
      review();
      if (view.over) return;
      const mine = view.thrower === game.mine;
      save({ dice: game.dice || (mine ? await table.dice({ free: false }) : throwDice()) });
      view = await (mine ? myTurn : itsTurn)({ text: game.text, first: game.first, dice: game.dice });
      const { row: { side, white_wins, loss, luck, forced, grade }, line, scene, opinion: { html, marks } } = view;
      const error = mine && grade && { line, html, scene: { ...scene, marks: scene.marks + marks } };
      game.turns.push({ row: { side, white_wins, loss, luck, forced, grade }, ...error });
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
    review();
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
