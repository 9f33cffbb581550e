// The fields that write into the text, and those that are only kept with the working copy.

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
      if (name === "first") transcription.look();
    });
  }
}

export function writeFields(transcription) {
  const fields = [...document.querySelectorAll("[data-tag]"), ...annotation.querySelectorAll("[name]")];
  const target = ({ dataset: { tag }, name }) => (tag ? { tag } : { field: name, index: subjectIndex(transcription.view) });
  const errors = new Map(fields.map((field) => [field, Object.assign(document.createElement("p"), { className: "errorlist", role: "alert" })]));

  /** A field shows what it has waiting, with any refusal beside it. Else it shows the text's. */
  function draw() {
    const { view, waiting } = transcription;
    if (view) {
      document.getElementById("subject").textContent = view.subject?.number ?? "…";
      annotation.querySelector("fieldset").disabled = !view.subject;
    }
    for (const field of fields) {
      const { tag } = field.dataset;
      const change = waiting.find((each) => (tag ? each.tag === tag : each.field === field.name && (each.refused || (view && each.index === subjectIndex(view)))));
      const written = tag === "Numbering" ? view?.numbering : tag ? view?.tags[tag] : view?.subject?.[field.name];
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

  for (const field of fields) {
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
