// Stepping through the moments that the server describes.

import { Board, countsOf, positionText, showScore } from "./board.js";
import { showThrows } from "./reasons.js";
import { Review } from "./review.js";
import { followRollouts } from "./rollouts.js";

const SECONDS = { throw: 1, scoring: 3, play: 1.1 };
const SWIPE_PIXELS = 40;
const RETRY_MILLISECONDS = 3000;
const JUMP_KEYS = { s: "score", t: "trou", r: "releve", f: "fault" };

const root = document.querySelector("[data-replay]");
const find = (selector) => root.querySelector(selector);
const { index: opening, branch: openingBranch, answer, scenes } = JSON.parse(document.getElementById("replay").textContent);

// Until the scenes come, the controls are plain links, and keys wait their turn.
const early = [];
const hold = (event) => early.push(event);
document.addEventListener("keydown", hold);
/** Fetch an address. If that fails, say so beside the arrows, and throw. */
async function ask(address) {
  const response = await fetch(address).catch(() => null);
  find("[data-trouble]").hidden = Boolean(response?.ok);
  if (!response?.ok) throw new Error(`No answer from ${address}`);
  return response;
}
const lines = new Map();
/** The moments of the game, or of one of its variations. */
function lineOf(name) {
  const load = async () => (await ask(name ? `${scenes}&branch=${name}` : scenes)).json();
  if (!lines.has(name)) lines.set(name, load().catch((error) => (lines.delete(name), Promise.reject(error))));
  return lines.get(name);
}
let branch = openingBranch;
/** The page's own line. After a failure it is asked for again, and meanwhile the arrows stay links. */
async function openingLine() {
  for (;;) {
    const line = await lineOf(branch).catch(() => null);
    if (line) return line;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    early.length = 0;
  }
}
let { moments, steps, parent } = await openingLine();
document.removeEventListener("keydown", hold);

const board = new Board(find("svg.board"));
let last = moments.length - 1;
let index = opening;
let timer = null;
const review = new Review(root, scenes, () => draw());

const firstMomentOf = (step) => moments.findIndex((moment) => moment.step === step);

/** The same address, at the current moment. */
function atThisMoment(address) {
  const url = new URL(address, location.href);
  const { step, phase } = moments[index];
  const named = { turn: steps[step].label, phase: phase === "play" && phase, branch, answer: answer && 1, show: null };
  for (const [name, value] of Object.entries(named)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

const opinionOf = (step) => (branch ? null : review.of(step));

/** The better play is drawn at the throw, since that is where the choice was made. */
function drawBoard() {
  const { step, phase, scene, score, words } = moments[index];
  board.show({ ...scene, marks: scene.marks + ((phase === "throw" && opinionOf(step)?.marks) || "") }, words);
  showScore(root, score);
}

function draw() {
  const { step, phase, scene, to_throw: side, standing } = moments[index];
  const opinion = opinionOf(step);
  drawBoard();
  find(".account").innerHTML = steps[step].html + (opinion?.html ?? "") + (opinion?.rollout ?? "");
  find(".account").dataset.phase = phase;
  find(".in-branch").hidden = !branch;
  for (const cursor of branch ? [] : root.querySelectorAll(".chart .cursor")) cursor.setAttribute("x", step);
  for (const link of document.querySelectorAll("[data-follows]")) link.href = atThisMoment(link.href);
  for (const text of document.querySelectorAll("[data-address]")) {
    text.textContent = text.textContent.replace(/https?:[^\s"]+(?=$|" width)/, (address) => atThisMoment(address));
  }
  for (const link of root.querySelectorAll("[data-explore]")) {
    const url = new URL(link.href);
    url.searchParams.set("position", positionText(countsOf(scene.board)));
    url.searchParams.set("side", side);
    url.searchParams.set("score", standing);
    link.href = url;
  }
  find(".turns [aria-current]")?.removeAttribute("aria-current");
  const row = find(`.turns [data-branch="${branch}"][data-step="${step}"]`);
  row?.setAttribute("aria-current", "step");
  const list = find(".turns");
  list?.scrollTo(0, row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0);
}

function announce() {
  const { phase } = moments[index];
  const parts = { throw: ":scope > :not(.at-play)", play: ".at-play" }[phase] ?? ":scope > *";
  const told = [...find(".account").querySelectorAll(parts)].map((part) => (part.matches(".opinion, .rollout") ? part.innerText : part.textContent));
  find("[data-announce]").textContent = told.join(" ");
}

function go(wanted) {
  const before = moments[index].step;
  index = Math.max(0, Math.min(wanted, last));
  if (moments[index].step !== before) find(".analysis")?.replaceChildren();
  draw();
  announce();
  const url = atThisMoment(location.href);
  url.searchParams.delete("analysis");
  history.replaceState(null, "", url);
}

function autoplay(on) {
  clearTimeout(timer);
  timer = null;
  if (on && index < last) {
    const { phase, scene } = moments[index];
    const seconds = SECONDS[phase === "throw" && scene.marks ? "scoring" : phase] ?? 0.3;
    timer = setTimeout(() => {
      go(index + 1);
      autoplay(true);
    }, (1000 * seconds) / (find("[data-speed]")?.value ?? 1));
  }
  find("[data-go=auto]").setAttribute("aria-pressed", timer !== null);
}

function stopAt(wanted) {
  autoplay(false);
  go(wanted);
}

function goToStep(step) {
  stopAt(firstMomentOf(Math.max(0, Math.min(step, steps.length - 1))));
}

let entering = 0;
/** Go to a step of the game or of a variation. Of several asked for at once, the last holds. */
async function enter(name, step) {
  if (name !== branch) {
    const ticket = ++entering;
    const line = await lineOf(name).catch(() => null);
    if (!line || ticket !== entering) return;
    ({ moments, steps, parent } = line);
    [branch, index, last] = [name, 0, moments.length - 1];
  }
  goToStep(step);
}

/** The first variation of this turn or, at the head of one, the next of the same turn. */
async function nextVariation() {
  const own = find(".account [data-branch]")?.dataset.branch;
  if (own || !parent) return own && enter(own, 1);
  const next = branch.replace(/\d+$/, (n) => Number(n) + 1);
  const { html } = (await lineOf(parent.branch)).steps[parent.step];
  return html.includes(`data-branch="${next}"`) ? enter(next, 1) : commands.leave();
}

/** The next turn with this event, or else the first. */
function jump(event) {
  const having = steps.flatMap((step, n) => (step.events.includes(event) ? n : []));
  if (having.length) goToStep(having.find((n) => n > moments[index].step) ?? having[0]);
}

async function goToWorstPlay() {
  const from = index;
  const button = find("[data-go=worst]");
  button?.setAttribute("aria-busy", true);
  const step = await review.worstAfter(branch ? 0 : moments[index].step);
  button?.removeAttribute("aria-busy");
  if (!step || index !== from) return;
  await enter("", step);
}

const commands = {
  first: () => enter("", 0),
  back: () => (parent && index <= 1 ? commands.leave() : stopAt(index - 1)),
  leave: () => parent && enter(parent.branch, parent.step),
  opinion: () => review.toggle(),
  worst: goToWorstPlay,
  next: () => stopAt(index + 1),
  last: () => stopAt(last),
  auto: () => autoplay(timer === null),
  help: () => find("[data-keys]").showModal(),
};
const keys = {
  ArrowLeft: commands.back,
  ArrowRight: commands.next,
  Home: commands.first,
  End: commands.last,
  " ": commands.auto,
  "?": commands.help,
  v: nextVariation,
  x: commands.leave,
  e: commands.opinion,
  w: commands.worst,
  p: () => find("[data-try]")?.click(),
  b: () => (find("[data-announce]").textContent = moments[index].words),
  ...Object.fromEntries(Object.entries(JUMP_KEYS).map(([key, event]) => [key, () => jump(event)])),
};
// Elsewhere these two scroll the page.
const keysWithFocus = {
  ArrowUp: () => goToStep(moments[index].step - 1),
  ArrowDown: () => goToStep(moments[index].step + 1),
};

function press(event) {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const stepsFromSpeed = target.matches("[data-speed]") && (key === "ArrowLeft" || key === "ArrowRight");
  if (target.closest("input, select, textarea, dialog, [popover]") && !stepsFromSpeed) return;
  if (key === " " && target.closest("button, summary")) return;
  const command = keys[key] ?? (root.contains(target) && keysWithFocus[key]);
  if (command) {
    event.preventDefault();
    command();
  }
}
document.addEventListener("keydown", press);

async function analyse(link) {
  if (find(".analysis").children.length) return find(".analysis").replaceChildren();
  goToStep(moments[index].step);
  const asked = index;
  const html = await ask(link.dataset.analyse + location.search).then((response) => response.text(), () => null);
  if (html === null || asked !== index) return;
  find(".analysis").innerHTML = html;
  find(".table-side").scrollIntoView({ block: "nearest" });
}

root.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go], [data-step], [data-jump], [data-help], [data-analyse]");
  if (!control || event.ctrlKey || event.metaKey) return;
  const { go: name, step, jump: wanted, branch: line } = control.dataset;
  event.preventDefault();
  if ("toBoard" in control.dataset) find(".table-side").scrollIntoView({ block: "nearest" });
  if (step) enter(line, Number(step));
  else if (wanted) jump(wanted);
  else if (control.dataset.analyse) analyse(control);
  else commands[name ?? "help"]();
});

// Another play or throw is drawn for as long as it is pointed at.
for (const [enter, leave] of [["pointerover", "pointerout"], ["focusin", "focusout"]]) {
  find(".analysis")?.addEventListener(enter, ({ target }) => {
    const { marks, dice } = target.closest("[data-marks]")?.dataset ?? {};
    if (marks === undefined) return;
    const { scene } = moments[firstMomentOf(moments[index].step)];
    board.show({ ...scene, marks, dice: dice?.split("-") ?? scene.dice });
  });
  find(".analysis")?.addEventListener(leave, drawBoard);
}

root.addEventListener("click", ({ clientX, target }) => {
  const graph = target.closest(".graph");
  if (!graph) return;
  const { left, width } = graph.getBoundingClientRect();
  enter("", Math.floor(((clientX - left) / width) * graph.querySelector(".chart").viewBox.baseVal.width));
});

find("[data-view]")?.addEventListener("change", ({ target }) => {
  const url = new URL(location.href);
  url.searchParams.set(target.name, target.value);
  location.replace(url);
});

let swipedFrom = 0;
board.svg.addEventListener("pointerdown", (event) => (swipedFrom = event.clientX));
board.svg.addEventListener("pointerup", (event) => {
  const distance = swipedFrom - event.clientX;
  if (Math.abs(distance) > SWIPE_PIXELS) stopAt(index + Math.sign(distance));
});

for (const button of root.querySelectorAll("[data-jump]")) {
  button.disabled = !steps.some((step) => step.events.includes(button.dataset.jump));
}
showThrows(find(".account"), board, drawBoard);
followRollouts(find(".account"), review);
draw();
review.start();
early.forEach(press);
root.dataset.replay = "ready";
