// Ties the editor's parts to the page.

import { setUp } from "../setup.js";
import { call } from "./api.js";
import { Transcription } from "./transcription.js";
import { Draft } from "./draft.js";
import { Entry } from "./entry.js";

const JUDGE_AFTER = 150;
const WRITE_AFTER = 400;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("draft").textContent);
const said = data.words;
const area = byId("text");

const draft = new Draft(data, (state, failure) => {
  if (state === "elsewhere") byId("elsewhere").hidden = false;
  else byId("saved").textContent = failure?.status === 400 ? failure.message : said[state];
});
const transcription = new Transcription(draft, said);
const entry = new Entry(transcription, said);
const change = (what) => transcription.inTurn(() => transcription.update(what));

// The board either plays a turn or sets up the start.
const tools = document.querySelector("[data-setup]");
function listen(board = transcription.board) {
  tools.hidden = byId("set-up").getAttribute("aria-pressed") !== "true";
  if (tools.hidden) entry.listenTo(board);
  else setUp(board, tools, (value) => change({ tag: "Position", value }));
  transcription.settingUp = !tools.hidden;
}
transcription.onNewBoard = listen;
byId("set-up").onclick = ({ target }) => {
  target.setAttribute("aria-pressed", tools.hidden);
  listen();
  change();
};

// The board follows the text, and its caret.
let timer;
function followText() {
  draft.change(area.value, true);
  const line = area.value.slice(0, area.selectionStart).split("\n").length;
  clearTimeout(timer);
  timer = setTimeout(() => transcription.goToLine(line), JUDGE_AFTER);
}
for (const name of ["input", "keyup", "click"]) area.addEventListener(name, followText);

/** Write a field into the text when it is left, or as soon as the typing pauses. */
function keepWritten(field, write) {
  let pause;
  field.addEventListener("change", () => {
    clearTimeout(pause);
    write();
  });
  field.addEventListener("input", () => {
    clearTimeout(pause);
    byId("saved").textContent = said.saving;
    pause = setTimeout(write, WRITE_AFTER);
  });
}

for (const field of document.querySelectorAll("[data-tag]")) {
  keepWritten(field, () => change({ tag: field.dataset.tag, value: field.value }).then(() => draft.save()));
}
for (const field of byId("annotation").querySelectorAll("[name]")) {
  keepWritten(field, () => {
    const { name, type, checked, value } = field;
    const figure = value === "" ? null : Number(value);
    const typed = { [name]: type === "checkbox" ? checked : type === "number" ? figure : value };
    transcription.inTurn(() => transcription.update({ annotation: { ...transcription.view.subject, ...typed } })).then(() => draft.save());
  });
}
byId("annotation").onsubmit = (event) => event.preventDefault();
byId("first").onchange = () => change();
byId("remark").onclick = () => change({ remark: true });

const withMarks = byId("with-marks");
withMarks.checked = draft.setting("marks") !== "false";
withMarks.onchange = () => draft.setting("marks", withMarks.checked);

function travel(way) {
  transcription.inTurn(() => {
    draft[way]();
    area.value = draft.text;
    return transcription.update();
  });
}
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");

function publish(more = {}) {
  byId("entry").focus(); // Leaving a field writes it.
  transcription.inTurn(async () => {
    try {
      const url = await draft.publish({ ...Object.fromEntries(new FormData(byId("publish"))), ...more });
      location.assign(url.startsWith("/import/") ? `${url}?open` : url);
    } catch (failure) {
      if (failure.status === 409) byId("conflict").hidden = false;
      throw [401, 403].includes(failure.status) ? new Error(said.signedOut) : failure;
    }
  });
}
byId("publish").onsubmit = (event) => {
  event.preventDefault();
  publish();
};
byId("overrule")?.addEventListener("click", async () => {
  publish({ base_revision: (await call("GET", `games/${data.game}/`)).revision });
});

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  const inOtherField = event.target.matches("input, textarea") && ![area, byId("entry")].includes(event.target);
  if (key === "enter") publish();
  else if (["z", "y"].includes(key) && !inOtherField) travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
});

area.value = draft.text;
change();
