// Draws what the server makes of the text: the board, the findings, and the turns that wait.

import { Board, SIDES, countsOf, positionText, showScore } from "../board.js";
import { showUpset } from "./marks.js";
import { subjectIndex } from "./transcription.js";

const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const area = byId("text");

export class Screen extends EventTarget {
  constructor(transcription, said) {
    super();
    Object.assign(this, { transcription, said, settingUp: false, rows: new Map() });
    this.board = new Board(byId("table").firstElementChild);
    transcription.addEventListener("view", () => this.draw());
    transcription.addEventListener("waiting", () => this.drawWaiting());
    transcription.addEventListener("trouble", ({ detail }) => this.complain(detail));
  }

  /** Without a message, that of a refused turn, if there is one. */
  complain(message) {
    message ||= this.transcription.waiting.find(({ turn, refused }) => turn && refused)?.refused ?? "";
    Object.assign(byId("trouble"), { textContent: message, hidden: !message });
  }

  /** Show a throw that is not entered yet, or else the turn in hand again. */
  preview(offer, arrows) {
    const { view, waiting } = this.transcription;
    // While a position is on its way to the server, the board is ahead of the view.
    if (!view || (this.settingUp && waiting.some(({ tag }) => tag === "Position"))) return;
    const resting = this.settingUp ? view.start : view.scene;
    const scene = offer?.scene ? { ...offer.scene, marks: offer.scene.marks + arrows } : resting;
    this.board.show(scene, view.words);
    byId("account").innerHTML = offer?.account || view.account;
  }

  draw() {
    const { view } = this.transcription;
    if (view.numbering !== this.numbering) {
      this.numbering = view.numbering;
      byId("table").innerHTML = view.board;
      this.board = new Board(byId("table").firstElementChild);
      this.board.show(view.scene);
      this.dispatchEvent(new Event("board"));
    }
    this.preview();
    showScore(document, view.score);
    for (const side of SIDES) document.querySelector(`.plate.${side} .name`).textContent = view.names[side];
    byId("prompt").textContent = view.prompt;
    this.drawPlace();
    showUpset(view.upset);
    byId("first-side").hidden = view.lines.length > 0;
    byId("analyse").search = new URLSearchParams({ position: positionText(countsOf(view.scene.board)), side: view.thrower });
    this.drawText();
    this.drawVariations();
    this.drawFindings();
  }

  /** Beside the entry line: what a throw entered now would do, and why the game stops, if it does. */
  drawPlace(typing = this.typing) {
    const { view, index, branch, undecided } = this.transcription;
    this.typing = typing;
    if (!view) return;
    const numbered = (words, at) => interpolate(words, { number: view.numbers[at] ?? at + 1 }, true);
    const { said } = this;
    const again = byId("again");
    again.hidden = index === null || branch !== null;
    again.classList.toggle("warning", typing || !undecided);
    again.firstElementChild.textContent = numbered(undecided ? (typing ? said.replaceOrAdd : said.looking) : said.replacing, index);
    Object.assign(byId("replace"), { hidden: !undecided, textContent: numbered(said.replace, index) });
    byId("to-end").textContent = typing ? said.addAtEnd : said.goToEnd;
    const { stop } = view;
    byId("stop").hidden = !stop;
    byId("stop").firstElementChild.textContent = stop?.message ?? "";
    Object.assign(byId("correct"), { hidden: [null, index].includes(stop?.index ?? null), textContent: numbered(said.correct, stop?.index) });
  }

  drawVariations() {
    const { transcription, said } = this;
    const { view, branch } = transcription;
    const button = (textContent, onclick) => make("button", { textContent, onclick });
    const goOn = (n) => {
      transcription.look({ index: subjectIndex(view), branch: n });
      byId("entry").focus();
    };
    const rows = view.variations.map((text, n) => {
      const row = make("li", { className: "line", ariaCurrent: n === branch });
      const change = (name) => () => {
        transcription.lookAgain();
        transcription.ask({ variation: { [name]: n }, index: subjectIndex(view) });
      };
      row.append(make("code", { textContent: text }), button(said.goOn, () => goOn(n)), button(said.promote, change("promote")), button(said.remove, change("delete")));
      return row;
    });
    const tools = make("li", { className: "line" });
    if (branch !== null) tools.append(said.inVariation, button(said.done, () => transcription.lookAgain()));
    else if (view.subject) tools.append(button(`${said.addVariation} ${view.subject.number}`, () => goOn(rows.length)));
    byId("variations").replaceChildren(...rows, tools);
  }

  drawText() {
    const { copy, view } = this.transcription;
    const inHand = view.lines[view.index];
    if (area.value !== copy.text) area.value = copy.text;
    if (document.activeElement === area) return;
    const lines = area.value.split("\n");
    const line = Math.min(inHand ?? lines.length, lines.length);
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.setSelectionRange(start, start + lines[line - 1].length);
    area.scrollTop = (line / lines.length) * area.scrollHeight - area.clientHeight / 2;
  }

  drawFindings() {
    const items = this.transcription.view.findings.map(({ line, turn, code, message }) => {
      const place = turn ? `${this.said.turn} ${turn}` : `${this.said.line} ${line}`;
      const button = make("button", { className: code === "notice" ? "finding notice" : "finding", textContent: `${place} · ${message}` });
      button.onclick = () => {
        this.transcription.look({ line });
        byId("entry").focus({ preventScroll: true });
        byId("table").scrollIntoView({ block: "nearest" });
        byId("turn").scrollIntoView({ block: "nearest" });
      };
      const item = make("li");
      item.append(button);
      return item;
    });
    const list = byId("findings");
    if (list.textContent !== items.map((item) => item.textContent).join("")) list.replaceChildren(...items);
  }

  /** A turn stays on the screen until the server has written it into the text. */
  drawWaiting() {
    const turns = this.transcription.waiting.filter(({ turn }) => turn);
    for (const [change, row] of this.rows) {
      if (!turns.includes(change) && this.rows.delete(change)) row.remove();
    }
    for (const change of turns) {
      if (!this.rows.has(change)) this.rows.set(change, byId("waiting").appendChild(this.waitingRow(change)));
      const field = this.rows.get(change).firstChild;
      field.setAttribute("aria-invalid", Boolean(change.refused));
      field.readOnly = !change.refused;
      field.nextSibling.hidden = Boolean(change.refused);
    }
    const heldUp = turns.some(({ refused }) => refused);
    byId("waiting").hidden = !turns.length;
    if (heldUp || this.heldUp) this.complain("");
    this.heldUp = heldUp;
  }

  waitingRow(change) {
    const { transcription, said } = this;
    const field = make("input", { value: change.turn, ariaLabel: said.waitingTurn, spellcheck: false });
    field.oninput = () => {
      change.turn = field.value || " ";
      transcription.copy.changed();
    };
    field.onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      delete change.refused;
      transcription.changed();
      byId("entry").focus();
    };
    const row = make("li");
    row.append(field, make("span", { className: "quiet", textContent: said.sending }), make("button", { textContent: "×", ariaLabel: said.remove, onclick: () => transcription.drop(change) }));
    return row;
  }
}
