// Stepping through the moments that the server describes.

import { Board, countsOf, positionText, showScore } from "./board.js";

const SECONDS = { throw: 1, scoring: 3, play: 1.1 };
const SWIPE_PIXELS = 40;
const JUMP_KEYS = { s: "score", t: "trou", r: "releve", f: "fault" };

const root = document.querySelector("[data-replay]");
const find = (selector) => root.querySelector(selector);
const { index: opening, scenes } = JSON.parse(document.getElementById("replay").textContent);

// Until the scenes come, the controls are plain links, and keys wait their turn.
const early = [];
const hold = (event) => early.push(event);
document.addEventListener("keydown", hold);
const { moments, steps } = await (await fetch(scenes)).json();
document.removeEventListener("keydown", hold);

const board = new Board(find("svg.board"));
const last = moments.length - 1;
let index = opening;
let timer = null;

const firstMomentOf = (step) => moments.findIndex((moment) => moment.step === step);

/** The same address, at the current moment. */
function atThisMoment(address) {
  const url = new URL(address, location.href);
  const { step, phase } = moments[index];
  for (const [name, value] of [["turn", steps[step].label], ["phase", phase === "play" && phase]]) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

function draw() {
  const { step, phase, scene, score, words, to_throw: side } = moments[index];
  board.show(scene, words);
  showScore(root, score);
  find(".account").innerHTML = steps[step].html;
  find(".account").dataset.phase = phase;
  find(".chart .cursor")?.setAttribute("x", step);
  for (const link of root.querySelectorAll("[data-follows]")) link.href = atThisMoment(link.href);
  for (const link of root.querySelectorAll("[data-explore]")) {
    const url = new URL(link.href);
    url.searchParams.set("position", positionText(countsOf(scene.board)));
    url.searchParams.set("side", side);
    link.href = url;
  }
  find(".turns [aria-current]")?.removeAttribute("aria-current");
  const row = find(`.turns [data-step="${step}"]`);
  row?.setAttribute("aria-current", "step");
  const list = find(".turns");
  list?.scrollTo(0, row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0);
}

function announce() {
  const { phase } = moments[index];
  const parts = { throw: ":scope > :not(.at-play)", play: ".at-play" }[phase] ?? ":scope > *";
  const told = [...find(".account").querySelectorAll(parts)].map((part) => part.textContent);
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

/** The next turn with this event, or else the first. */
function jump(event) {
  const having = steps.flatMap((step, n) => (step.events.includes(event) ? n : []));
  if (having.length) goToStep(having.find((n) => n > moments[index].step) ?? having[0]);
}

const commands = {
  first: () => stopAt(0),
  back: () => stopAt(index - 1),
  next: () => stopAt(index + 1),
  last: () => stopAt(last),
  auto: () => autoplay(timer === null),
  help: () => find("dialog").showModal(),
};
const keys = {
  ArrowLeft: commands.back,
  ArrowRight: commands.next,
  Home: commands.first,
  End: commands.last,
  " ": commands.auto,
  "?": commands.help,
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
  if (target.closest("input, select, textarea, dialog")) return;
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
  const response = await fetch(link.dataset.analyse + location.search);
  const html = await response.text();
  if (response.ok && asked === index) find(".analysis").innerHTML = html;
}

root.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go], [data-step], [data-jump], [data-help], [data-analyse]");
  if (!control || event.ctrlKey || event.metaKey) return;
  const { go: name, step, jump: wanted } = control.dataset;
  event.preventDefault();
  if (step) goToStep(Number(step));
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
  find(".analysis")?.addEventListener(leave, () => board.show(moments[index].scene));
}

find(".chart")?.addEventListener("click", ({ clientX, currentTarget: chart }) => {
  const { left, width } = chart.getBoundingClientRect();
  goToStep(Math.floor(((clientX - left) / width) * chart.viewBox.baseVal.width));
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
draw();
early.forEach(press);
root.dataset.replay = "ready";
