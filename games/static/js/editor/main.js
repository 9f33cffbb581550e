// Ties the editor's parts to the page.

import { setUp } from "../setup.js";
import { call } from "./api.js";
import { Copy } from "./copy.js";
import { Entry } from "./entry.js";
import { keepSettings, writeFields } from "./fields.js";
import { MergePanel } from "./merge.js";
import { own } from "./rescue.js";
import { Screen } from "./screen.js";
import { Transcription } from "./transcription.js";

const JUDGE_AFTER = 150;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("draft").textContent);
const said = data.words;
const area = byId("text");

const copy = new Copy(own ? { game: data.game, ...own } : { ...data, form: { waiting: [], ...data.form } });
const transcription = new Transcription(copy, said);
const screen = new Screen(transcription, said);
const entry = new Entry(transcription, screen, said);
keepSettings(transcription);
writeFields(transcription);

copy.addEventListener("status", ({ detail }) => {
  byId("saved").textContent = said[detail] ?? detail;
  drawUndo();
});
copy.addEventListener("branched", ({ detail: other }) => {
  history.replaceState(null, "", `../${copy.id}/`);
  const { note, visibility } = byId("publish").elements;
  [note.hidden, visibility.hidden] = [!copy.game, Boolean(copy.game)];
  byId("changes").href = `/games/${copy.game}/history/`;
  const notice = byId("elsewhere");
  notice.hidden = !other;
  notice.querySelector("a").href = `../${other}/`;
  notice.querySelector("button").onclick = () => call("DELETE", `drafts/${other}/`).finally(() => (notice.hidden = true));
});

// The board either plays a turn or sets up the start. Going on to a turn ends the setting up.
const tools = document.querySelector("[data-setup]");
function useBoard(settingUp = screen.settingUp) {
  screen.settingUp = settingUp;
  tools.hidden = !settingUp;
  byId("set-up").setAttribute("aria-pressed", settingUp);
  entry.listenTo(screen.board);
  if (settingUp) setUp(screen.board, tools, (value) => transcription.ask({ tag: "Position", value }));
  screen.preview();
}
screen.addEventListener("board", () => useBoard());
entry.onTyping = () => screen.settingUp && useBoard(false);
tools.querySelector("button").onclick = entry.onTyping;
byId("set-up").onclick = () => {
  useBoard(!screen.settingUp);
  byId("table").scrollIntoView({ block: "nearest" });
};

// The board follows the text, and its caret.
function followText() {
  entry.onTyping();
  transcription.history.write(area.value, true);
  const line = area.value.slice(0, area.selectionStart).split("\n").length;
  transcription.look({ line, pause: JUDGE_AFTER, caret: true });
}
for (const name of ["input", "keyup", "click"]) area.addEventListener(name, followText);

// What is typed or pasted takes the canonical form: a whole game at once, the rest on leaving the text.
const dropTidying = () => transcription.waiting.filter(({ tidy }) => tidy).forEach((change) => transcription.drop(change));
let pastingWhole = false;
area.addEventListener("paste", () => (pastingWhole = area.selectionEnd - area.selectionStart === area.value.length));
area.addEventListener("input", () => {
  if (pastingWhole) transcription.ask({ tidy: true });
  else dropTidying();
  pastingWhole = false;
});
area.addEventListener("change", () => transcription.ask({ tidy: true }));

function goTo(place) {
  transcription.look(place);
  if (matchMedia("(pointer: fine)").matches) byId("entry").focus();
}
byId("to-end").onclick = () => goTo();
byId("replace").onclick = () => goTo({ index: transcription.index, replacing: "once" });
byId("correct").onclick = () => goTo({ index: transcription.view.stop.index, replacing: "once" });
byId("remark").onclick = () => transcription.ask({ remark: true });
byId("keep-marks").onclick = () => {
  delete copy.form.before;
  copy.changed();
  transcription.lookAgain();
};

function drawUndo() {
  const { history: { past, future }, waiting } = transcription;
  byId("undo").disabled = !(past.length || waiting.length || copy.form.entry);
  byId("redo").disabled = !future.length;
}

/** Undo takes back the latest thing: what is on the entry line, what waits, then the text. */
function travel(way) {
  dropTidying();
  if (way === "undo" && entry.undo()) return;
  if (way === "undo" && transcription.waiting.length) return transcription.drop(transcription.waiting.at(-1));
  transcription.history.travel(way);
  area.value = copy.text;
  transcription.lookAgain();
}
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");

/** Write all that waits into the text. Throws an Error that says why, if something cannot be. */
async function writeWaiting() {
  await transcription.work();
  if (!transcription.waiting.length) return;
  const refused = document.querySelector("[aria-invalid=true]");
  refused?.closest("details")?.setAttribute("open", "");
  refused?.focus();
  throw new Error(refused ? said.mendFirst : said.unreachable);
}

/** All that is on the screen goes into the text first, or nothing is published. */
async function publish() {
  await writeWaiting();
  if (!(await entry.finish())) throw new Error(said.unfinished);
  await writeWaiting();
  try {
    const url = await copy.publish(() => Object.fromEntries(new FormData(byId("publish"))));
    location.replace(url.startsWith("/import/") ? `${url}?open` : url);
  } catch (failure) {
    if (!failure.fields.includes("base_revision")) throw failure;
    await merge({}, true);
  }
}

/** Join the draft with the game's newer version. It is published only if the two fit together. */
async function merge(answers, thenPublish) {
  await writeWaiting();
  const page = document.querySelector("main");
  page.inert = true; // What was typed meanwhile would not be in the merged text.
  const merged = await copy.merge(answers).finally(() => (page.inert = false));
  if (!merged.draft) return mergePanel.ask(merged, thenPublish);
  mergePanel.close();
  transcription.history.forget();
  area.value = copy.text;
  transcription.look();
  await transcription.work();
  drawUndo();
  const clashing = merged.breaks || transcription.view.upset?.rewrites.length > 0;
  if (thenPublish && !clashing) return publish();
  Object.assign(byId("merged"), { textContent: `${merged.notice} ${clashing ? said.mergedBadly : said.merged}`, hidden: false });
  byId("merged").scrollIntoView({ block: "nearest" });
}

/** Run one of these at a time, and show why it failed. */
let running = null;
function run(task) {
  running ??= task()
    .catch((failure) => {
      transcription.complain(failure.passing ? said.unreachable : [401, 403, 404].includes(failure.status) ? said.signedOut : failure.message);
      if (!document.activeElement.matches("[aria-invalid=true]")) byId("trouble").scrollIntoView({ block: "nearest" });
    })
    .finally(() => (running = null));
}
byId("publish").onsubmit = (event) => {
  event.preventDefault();
  run(publish);
};
const mergePanel = new MergePanel((answers, thenPublish) => run(() => merge(answers, thenPublish)));
byId("start-again").onclick = () =>
  confirm(said.discard) &&
  run(async () => {
    await copy.save();
    await call("DELETE", `drafts/${copy.id}/`);
    location.replace(`/games/${copy.game}/edit/`);
  });

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  const inOtherField = event.target.matches("input, textarea") && ![area, byId("entry")].includes(event.target);
  if (key === "enter") run(publish);
  else if (["z", "y"].includes(key) && !inOtherField && !running) travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
});

area.value = copy.text;
transcription.changed();
