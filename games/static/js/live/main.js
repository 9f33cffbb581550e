// The page of a live game. The server says what to show, and this puts it in place.

import { Board, SIDES, showScore } from "../board.js";
import { PlayInput } from "../input/play-input.js";
import { showThrows } from "../reasons.js";
import { connect, everySecond, Refusal } from "./connection.js";
import { Session } from "./session.js";

/** @typedef {import("./session.js").State} State */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const root = find(".live");
const [panel, tools, rows, trouble] = ["#panel", "#tools", "#rows", "#trouble"].map(find);
const { address = "", poll = "", side = "" } = root.dataset;
const board = new Board(root.querySelector("svg.board"));
const input = new PlayInput(board);

let linkIsLost = false;
const connection = connect((lost) => {
  if (lost === linkIsLost) return;
  linkIsLost = lost;
  complain(lost ? gettext("The server cannot be reached. Trying again…") : "");
});
const session = new Session(connection, address, JSON.parse(find("#state").textContent), update);

/**
 * The index of the earlier turn that is on the board, if one is.
 * @type {number | null}
 */
let lookingAt = null;
let reviewAsked = false;

/** @param {string} message */
function complain(message) {
  trouble.textContent = message;
  trouble.hidden = !message;
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.status === 404) complain(gettext("This game no longer exists."));
  else complain(error.message || gettext("That was refused. Reload the page, and try again."));
}

/** @param {import("./session.js").Picture} picture */
function showPicture({ scene, score, words, account }) {
  input.stop();
  board.show(scene, words);
  showScore(root, score);
  Object.assign(find("#told"), { innerHTML: account, scrollTop: 0 });
}

function showPresent() {
  const { picture, choices } = session.state;
  select(null);
  showPicture(picture);
  if (!choices) return;
  input.start({
    ...choices,
    side,
    position: picture.scene.board,
    onPlay: ({ play }) => act("play", play),
    onMoves() {
      complain("");
      narrowPlays();
    },
    onRefused: () => complain(gettext("No legal play of these dice has that move.")),
  });
  narrowPlays();
}

/** List only the plays that the moves made on the board can still become. */
function narrowPlays() {
  if (!input.request || !panel.querySelector("#plays")) return;
  const { fitting, made } = input.moves;
  for (const button of panel.querySelectorAll("#plays button")) {
    const value = button.getAttribute("data-value");
    button.toggleAttribute("hidden", !fitting.some(({ play }) => play === value));
  }
  find("#undo").hidden = !made.length;
  board.setMarks(made.length ? "" : session.state.picture.scene.marks);
}

/** @param {number | null} index */
function select(index) {
  lookingAt = index;
  root.classList.toggle("looking-back", index !== null);
  rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = /** @type {HTMLElement | undefined} */ (rows.children[index ?? session.rows - 1]);
  if (!row) return;
  if (index !== null) row.firstElementChild?.setAttribute("aria-current", "true");
  rows.scrollTop = row.offsetTop - rows.clientHeight / 2;
}

/** @param {number} index A turn's. Past the last turn comes the present. */
async function lookAt(index) {
  if (index >= session.rows - Number(session.state.finished)) return showPresent();
  select(Math.max(index, 0));
  const wanted = lookingAt;
  const picture = await connection.ask(`${address}turns/${wanted}/`);
  if (lookingAt === wanted) showPicture(picture);
}

/** @param {string} direction */
function step(direction) {
  const at = lookingAt ?? session.rows - Number(session.state.finished);
  /** @type {Record<string, number>} */
  const targets = { first: 0, back: at - 1, next: at + 1, last: session.rows };
  if (session.rows) lookAt(targets[direction]).catch(report);
}

/**
 * @param {State} state
 * @param {State} [previous]
 */
function update(state, previous) {
  if (previous && state.rematch && !previous.rematch) return location.assign(state.rematch);
  if (previous && state.replay && !previous.replay) location.assign(state.replay);
  document.title = `${state.title} · Trictrac`;
  for (const each of SIDES) find(`.plate.${each} .name`).textContent = state.names[each];
  while (rows.children.length > state.first_row) rows.lastElementChild?.remove();
  rows.insertAdjacentHTML("beforeend", state.rows);
  session.rows = rows.children.length;

  if (previous && state.tools !== previous.tools) replaceKeepingFocus(tools, state.tools);
  if (previous && (state.panel !== previous.panel || state.step !== previous.step)) {
    replaceKeepingFocus(panel, state.panel);
    find("#news").textContent = panel.querySelector("[data-news], h2")?.textContent ?? "";
  }
  const staysBack = lookingAt !== null && state.take_backs === previous?.take_backs;
  if (state.step !== previous?.step && !staysBack) showPresent();
  else narrowPlays();
  if (state.reviewable && !reviewAsked) showReview().catch(report);
}

/**
 * The focus goes to the panel's heading, from which Tab leads to what can be done next.
 * @param {HTMLElement} part
 * @param {string} html
 */
function replaceKeepingFocus(part, html) {
  const hadFocus = part.contains(document.activeElement);
  part.innerHTML = html;
  if (hadFocus) find("#panel > h2").focus({ preventScroll: true });
}

/**
 * @param {string} action
 * @param {string} [value]
 */
async function act(action, value = "") {
  if (root.ariaBusy === "true") return;
  const { step: before } = session.state;
  root.ariaBusy = "true";
  complain("");
  input.stop();
  select(null);
  await session.act(action, value).catch(report);
  root.ariaBusy = "false";
  if (session.state.step === before) showPresent();
}

async function showHint() {
  const { step: asked } = session.state;
  const { sentence, marks } = await connection.ask(`${address}hint/`);
  if (session.state.step !== asked) return;
  showPresent();
  board.setMarks(marks);
  Object.assign(find("#advice"), { textContent: sentence, hidden: false });
}

async function showReview() {
  reviewAsked = true;
  /** @type {{ html: string, grades: string[] }} */
  const { html, grades } = await connection.ask(`${address}review/`, {});
  Object.assign(find("#review"), { innerHTML: html, hidden: false });
  rows.querySelectorAll(".play").forEach((play, index) => {
    if (grades[index]) play.setAttribute("data-grade", grades[index]);
  });
}

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

root.addEventListener("click", (event) => {
  const button = buttonOf(event);
  if (!button) return;
  const { action, value, question, turn, step: direction } = button.dataset;
  // The second click of a double click would land on the next turn's button.
  if (action && event.detail < 2 && (!question || confirm(question))) act(action, value);
  if (direction) step(direction);
  if (turn) lookAt(Number(turn)).catch(report);
  if (button.id === "undo") input.undo();
  if (button.id === "hint") showHint().catch(report);
});

panel.addEventListener("submit", (event) => {
  event.preventDefault();
  act("marks", String(/** @type {HTMLInputElement} */ (find("#panel input")).valueAsNumber));
});

// Pointing at a play in the list draws its arrows.
for (const kind of ["pointerover", "focusin"]) {
  panel.addEventListener(kind, (event) => {
    const { choices, picture } = session.state;
    const play = choices?.plays.find(({ play }) => play === buttonOf(event)?.dataset.value);
    if (play && input.request && !input.moves.made.length) {
      board.setMarks(picture.scene.marks + play.marks);
    }
  });
}
panel.addEventListener("pointerout", (event) => {
  if (buttonOf(event)?.closest("#plays")) narrowPlays();
});

document.addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
  const isTyping = event.target instanceof HTMLInputElement;
  if (!direction || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(direction);
});

showThrows(find("#told"), board, () => {
  if (lookingAt === null) showPresent();
  else lookAt(lookingAt).catch(report);
});
update(session.state);
root.dataset.ready = "";

const stopPolling = everySecond(async () => {
  try {
    const game = await connection.poll(poll);
    // A finished game also changes when it reaches the archive, but keeps its version.
    if (game && (game.version > session.state.version || game.finished)) await session.exchange();
  } catch (error) {
    report(error);
    connection.etag = "";
    if (error instanceof Refusal && error.status === 404) stopPolling();
  }
});
