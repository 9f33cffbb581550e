// The fields that write into the text, and those that are only kept with the working copy.

import { showEcoles } from "./marks.js";
import { subjectIndex } from "./transcription.js";

const WRITE_AFTER = 400;
const annotation = document.getElementById("annotation");
const property = (field) => (field.type === "checkbox" ? "checked" : "value");

function valueOf(field) {
  return field.type === "number" ? (field.value === "" ? null : Number(field.value)) : field[property(field)];
}

export function keepSettings(transcription) {
  const { copy } = transcription;
  for (const field of document.querySelectorAll("[data-setting]")) {
    const name = field.dataset.setting;
    const show = () => (field[property(field)] = copy.form[name] ?? field[property(field)]);
    show();
    copy.addEventListener("branched", show);
    field.addEventListener("input", () => {
      copy.form[name] = valueOf(field);
      copy.changed();
      if (name === "first") transcription.lookAgain();
    });
  }
}

export function writeFields(transcription) {
  const [comment, ecoles, entry] = ["comment", "ecoles", "entry"].map((id) => document.getElementById(id));
  const fields = [...document.querySelectorAll("[data-tag]"), ...annotation.querySelectorAll("[name]"), comment];
  // A field that is being typed in stays with its turn, whatever the server writes meanwhile.
  let pinned = null;
  const subject = () => pinned ?? transcription.subject;
  const target = ({ dataset: { tag }, name }) => (tag ? { tag } : { field: name, index: subject() });
  const errors = new Map(fields.map((field) => [field, Object.assign(document.createElement("p"), { className: "errorlist", role: "alert" })]));

  /** A field shows what it has waiting, with any refusal beside it. Else it shows the text's. */
  function draw() {
    const { view, waiting } = transcription;
    const ahead = view ? subject() - subjectIndex(view) : 0;
    if (view) {
      const number = view.numbers[subject()] ?? (view.numbers.at(-1) ?? 0) + subject() + 1 - view.numbers.length;
      const absent = !ahead && !view.subject;
      for (const span of document.querySelectorAll("[data-subject]")) span.textContent = absent ? "…" : number;
      annotation.querySelector("fieldset").disabled = absent;
      document.getElementById("notes").hidden = absent || transcription.branch !== null;
      showEcoles(ahead ? [] : view.ecoles, recordEcole);
    }
    for (const field of fields) {
      const { tag } = field.dataset;
      const change = waiting.find((each) => (tag ? each.tag === tag : each.field === field.name && (each.refused || (view && each.index === subject()))));
      const written = tag === "Numbering" ? view?.numbering : tag ? view?.tags[tag] : ahead ? "" : view?.subject?.[field.name];
      if ((view || change) && (field !== document.activeElement || field.tagName === "SELECT")) {
        field[property(field)] = (change ? change.value : written) ?? "";
      }
      if (tag === "Numbering" && change?.refused) {
        transcription.drop(change);
        return transcription.complain(change.refused);
      }
      field.setAttribute("aria-invalid", Boolean(change?.refused));
      const error = errors.get(field);
      error.textContent = change?.refused ?? "";
      if (!change?.refused) error.remove();
      else if (!error.isConnected) field.parentNode.after(error);
    }
  }

  function recordEcole(values) {
    transcription.ask({ field: "ecole", index: subject(), values });
    ecoles.open = false;
    if (matchMedia("(pointer: fine)").matches) entry.focus();
  }
  ecoles.ontoggle = () => ecoles.open && ecoles.scrollIntoView({ block: "nearest" });
  document.getElementById("other-marks").onclick = () => {
    ecoles.open = false;
    annotation.parentNode.open = true;
    annotation.elements.marks.focus();
  };
  document.getElementById("notes").onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    ecoles.open = false;
    entry.focus();
  };
  // A tap on a button does not always take the focus from a field.
  transcription.addEventListener("moved", () => pinned !== null && document.activeElement.blur());

  for (const field of fields) {
    if (field.name) {
      field.addEventListener("focus", () => (pinned = transcription.subject));
      field.addEventListener("blur", () => (pinned = null));
    }
    field.addEventListener("input", () => {
      const refused = transcription.waiting.find((each) => each.field && each.field === field.name && each.refused);
      const where = refused ? { field: refused.field, index: refused.index } : target(field);
      transcription.ask({ ...where, value: valueOf(field) }, WRITE_AFTER);
    });
    field.addEventListener("change", () => transcription.work());
  }
  annotation.onsubmit = (event) => event.preventDefault();
  for (const type of ["view", "waiting"]) transcription.addEventListener(type, draw);
  draw();
}
