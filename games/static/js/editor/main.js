// Ties the editor's parts to the page.

import { setUp } from "../setup.js";
import { call } from "./api.js";
import { Copy } from "./copy.js";
import { Entry } from "./entry.js";
import { keepSettings, writeFields } from "./fields.js";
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
  screen.drawWaiting();
});
copy.addEventListener("branched", ({ detail: other }) => {
  history.replaceState(null, "", `../${copy.id}/`);
  const { note, visibility } = byId("publish").elements;
  [note.hidden, visibility.hidden] = [!copy.game, Boolean(copy.game)];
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
  if (settingUp) setUp(screen.board, tools, (value) => transcription.ask({ tag: "Position", value }));
  else entry.listenTo(screen.board);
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
  transcription.look(line, { pause: JUDGE_AFTER, caret: true });
}
for (const name of ["input", "keyup", "click"]) area.addEventListener(name, followText);

byId("again").querySelector("button").onclick = () => transcription.look(null);
byId("remark").onclick = () => transcription.ask({ remark: true });

/** Undo takes back the latest thing: what is on the entry line, what waits, then the text. */
function travel(way) {
  if (way === "undo" && entry.undo()) return;
  if (way === "undo" && transcription.waiting.length) return transcription.drop(transcription.waiting.at(-1));
  transcription.history.travel(way);
  area.value = copy.text;
  transcription.look();
}
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");

/** All that is on the screen goes into the text first, or nothing is published. */
async function publish(more = {}) {
  await transcription.work();
  if (!transcription.waiting.length && !(await entry.finish())) return transcription.complain(said.unfinished);
  await transcription.work();
  if (transcription.waiting.length) {
    const refused = document.querySelector("[aria-invalid=true]");
    refused?.closest("details")?.setAttribute("open", "");
    refused?.focus();
    return transcription.complain(refused ? said.mendFirst : said.unreachable);
  }
  try {
    const url = await copy.publish(() => ({ ...Object.fromEntries(new FormData(byId("publish"))), ...more }));
    location.replace(url.startsWith("/import/") ? `${url}?open` : url);
  } catch (failure) {
    if (failure.fields.includes("base_revision")) {
      byId("conflict").hidden = false;
      byId("conflict").querySelector("a").href = `/games/${copy.game}/history/`;
    } else {
      transcription.complain(failure.passing ? said.unreachable : [401, 403, 404].includes(failure.status) ? said.signedOut : failure.message);
      byId("trouble").scrollIntoView({ block: "nearest" });
    }
  }
}

let publishing = null;
function publishOnce(more) {
  publishing ??= publish(more).finally(() => (publishing = null));
}
byId("publish").onsubmit = (event) => {
  event.preventDefault();
  publishOnce();
};
byId("overrule").onclick = async () => publishOnce({ base_revision: (await call("GET", `games/${copy.game}/`)).revision });

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  const inOtherField = event.target.matches("input, textarea") && ![area, byId("entry")].includes(event.target);
  if (key === "enter") publishOnce();
  else if (["z", "y"].includes(key) && !inOtherField) travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
});

area.value = copy.text;
transcription.changed();
