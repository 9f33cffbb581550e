// The text, and everything on the page that the server works out from it.

import { Board, SIDES, countsOf, positionText, showScore } from "../board.js";
import { call } from "./api.js";

const byId = (id) => document.getElementById(id);
const area = byId("text");

export class Transcription {
  constructor(draft, said) {
    Object.assign(this, { draft, said, line: null, view: null, work: Promise.resolve(), round: 0 });
    this.board = new Board(byId("table").firstElementChild);
    this.onNewBoard = () => {};
  }

  /** Each request starts from the text that the last one left, so they go one at a time. */
  inTurn(task) {
    const { round } = this;
    this.work = this.work
      .then(() => round === this.round && task())
      .catch((failure) => this.complain(failure.status === 0 ? this.said.unreachable : failure.message));
    return this.work;
  }

  /** After a turn that failed, those typed behind it would be given to the wrong side. */
  dropWaitingWork() {
    this.round += 1;
  }

  complain(message) {
    Object.assign(byId("trouble"), { textContent: message, hidden: !message });
  }

  request(more) {
    return { text: this.draft.text, line: this.line, first: byId("first").value, ...more };
  }

  async offer(dice) {
    const request = this.request({ dice });
    const key = JSON.stringify(request);
    if (this.offered?.key !== key) this.offered = { key, answer: await call("POST", "editor/", request) };
    return this.offered.answer;
  }

  enter(dice, { play, fausseCase = false }) {
    return this.update({ dice, play, fausse_case: fausseCase, with_marks: byId("with-marks").checked });
  }

  /** Judge the text, after making the change that is asked for, if any. */
  async update(change) {
    const request = this.request(change);
    const view = await call("POST", "editor/", request);
    if (this.draft.text !== request.text) return change && this.update(change);
    this.complain("");
    this.view = view;
    if (change) {
      this.draft.change(view.text);
      this.line = view.lines[view.index] ?? null;
    }
    this.draw();
  }

  /** Go to the turn before or after the one in hand. */
  step(by) {
    this.inTurn(() => {
      this.line = this.view.lines[Math.max(this.view.index + by, 0)] ?? null;
      return this.update();
    });
  }

  /** Show a throw that is not entered yet, or else the turn in hand again. */
  preview(offer, arrows) {
    if (!this.view) return;
    const resting = this.settingUp ? this.view.start : this.view.scene;
    const scene = offer?.scene ? { ...offer.scene, marks: offer.scene.marks + arrows } : resting;
    this.board.svg.querySelector(".picked")?.classList.remove("picked");
    this.board.show(scene, this.view.words);
    byId("account").innerHTML = offer?.account || this.view.account;
  }

  draw() {
    const { view } = this;
    if (view.numbering !== this.numbering) {
      this.numbering = view.numbering;
      byId("table").innerHTML = view.board;
      this.board = new Board(byId("table").firstElementChild);
      this.onNewBoard(this.board);
    }
    this.preview();
    showScore(document, view.score);
    for (const side of SIDES) document.querySelector(`.plate.${side} .name`).textContent = view.names[side];
    byId("prompt").textContent = view.prompt;
    byId("remark").hidden = !view.findings.some(({ code }) => code.startsWith("marked-"));
    byId("first-side").hidden = view.lines.length > 0;
    byId("analyse").search = new URLSearchParams({ position: positionText(countsOf(view.scene.board)), side: view.thrower });
    this.drawText();
    this.drawFindings();
    this.drawForms();
  }

  drawText() {
    if (area.value !== this.draft.text) area.value = this.draft.text;
    if (document.activeElement === area) return;
    const lines = area.value.split("\n");
    const line = Math.min(this.line ?? lines.length, lines.length);
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.setSelectionRange(start, start + lines[line - 1].length);
    area.scrollTop = (line / lines.length) * area.scrollHeight - area.clientHeight / 2;
  }

  drawFindings() {
    const items = this.view.findings.map(({ line, turn, code, message }) => {
      const item = document.createElement("li");
      const button = item.appendChild(document.createElement("button"));
      button.className = code === "notice" ? "finding notice" : "finding";
      button.textContent = `${turn ? `${this.said.turn} ${turn}` : `${this.said.line} ${line}`} · ${message}`;
      button.onclick = () => this.goToLine(line).then(() => byId("entry").focus());
      return item;
    });
    const list = byId("findings");
    if (list.textContent !== items.map((item) => item.textContent).join("")) list.replaceChildren(...items);
  }

  goToLine(line) {
    this.line = line;
    return this.inTurn(() => this.update());
  }

  /** The field that is being typed in is left alone. */
  drawForms() {
    const { tags, subject, numbering } = this.view;
    const idle = (field) => field !== document.activeElement;
    for (const field of [...document.querySelectorAll("[data-tag]")].filter(idle)) {
      field.value = { ...tags, Numbering: numbering }[field.dataset.tag] ?? "";
    }
    byId("subject").textContent = subject?.number ?? "…";
    byId("annotation").querySelector("fieldset").disabled = !subject;
    for (const field of [...byId("annotation").querySelectorAll("[name]")].filter(idle)) {
      field[field.type === "checkbox" ? "checked" : "value"] = subject?.[field.name] ?? "";
    }
  }
}
