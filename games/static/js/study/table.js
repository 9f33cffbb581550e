// The study board and its panel. It shows what the server answers, and waits for what the user does.

import { Board, SIDES, showScore } from "../board.js";
import { call } from "../editor/api.js";
import { PlayInput } from "../input/play-input.js";
import { showThrows } from "../reasons.js";
import { setOpinion, wantsOpinion } from "../review.js";

export const byId = (id) => document.getElementById(id);
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const filled = (sentence, values) => sentence.replace(/{(\w+)}/g, (_, name) => values[name]);
export const percent = (share) => share.toLocaleString(document.documentElement.lang, { style: "percent", minimumFractionDigits: 2 });

export const remembered = {
  get: (key) => JSON.parse(localStorage.getItem(`study-${key}`) ?? "null"),
  set: (key, value) => localStorage.setItem(`study-${key}`, JSON.stringify(value)),
};

/** A fair die: 252 is the largest multiple of six that a byte holds. */
function die() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < 252 ? 1 + (byte % 6) : die();
}
const throwDice = () => `${die()}-${die()}`;

const RETRY_AFTER = 2000;
const root = document.querySelector("[data-study]");
const never = new Promise(() => {});

export class Table {
  constructor(said, flip = false) {
    Object.assign(this, { said, flip, board: null, round: 0 });
    const toggle = byId("opinion");
    const drawOpinion = () => {
      root.classList.toggle("without-opinion", !wantsOpinion());
      toggle.ariaPressed = wantsOpinion();
    };
    toggle?.addEventListener("click", () => drawOpinion(setOpinion(!wantsOpinion())));
    if (toggle) drawOpinion();
  }

  /** Whatever was waiting for the user or the server now waits for ever. */
  abandon() {
    this.round += 1;
    this.clear();
  }

  async ask(request) {
    const { round } = this;
    root.ariaBusy = true;
    for (;;) {
      const answer = await call("POST", "study/", { ...request, flip: this.flip }).catch((failure) => failure);
      if (round !== this.round) return never;
      const failed = answer instanceof Error;
      Object.assign(byId("trouble"), { hidden: !failed, textContent: answer.passing ? this.said.unreachable : (answer.message ?? "") });
      root.ariaBusy = Boolean(answer.passing);
      if (!failed) return answer;
      if (!answer.passing) return never;
      await pause(RETRY_AFTER);
    }
  }

  clear() {
    for (const id of ["dice", "count", "plays", "next"]) byId(id).hidden = true;
    this.input?.stop();
    this.say("");
  }

  say(sentence) {
    byId("task").textContent = sentence;
  }

  /** `secret` keeps back what a throw scores. */
  show(view, { secret = false, opinion = false } = {}) {
    if (!this.board) {
      byId("table").innerHTML = view.board;
      this.board = new Board(byId("table").firstElementChild);
      this.input = new PlayInput(this.board);
      showThrows(byId("account"), this.board, () => this.draw());
      root.classList.toggle("flipped", this.flip);
      root.dataset.study = "ready";
    }
    const scene = view.offer?.scene ?? view.scene;
    this.scene = { ...scene, marks: secret ? "" : scene.marks };
    this.view = view;
    this.draw();
    for (const side of SIDES) root.querySelector(`.plate.${side} .name`).textContent = view.names[side];
    const told = view.offer ? (secret ? "" : view.offer.account) : view.account;
    byId("account").innerHTML = told + ((opinion && view.opinion?.html) || "");
  }

  draw() {
    this.board.show(this.scene, this.view.words);
    showScore(root, this.view.score);
  }

  /** Shows one control, and resolves with what `listen` passes on. */
  control(id, listen) {
    byId(id).hidden = false;
    return new Promise((resolve) => listen(resolve)).finally(() => this.clear());
  }

  next() {
    return this.control("next", (done) => {
      byId("next").onclick = done;
      byId("next").focus({ preventScroll: true });
    });
  }

  count(question) {
    this.say(question);
    const form = byId("count");
    form.reset();
    return this.control("count", (done) => {
      form.points.focus({ preventScroll: true });
      form.onsubmit = (event) => {
        event.preventDefault();
        done(form.points.valueAsNumber);
      };
    });
  }

  /** The user picks two faces, or throws. With `other`, there is a throw to play already. */
  dice({ other = false } = {}) {
    Object.assign(byId("throw"), { className: other ? "" : "primary", textContent: other ? this.said.otherDice : this.said.throw });
    const faces = byId("dice").querySelector(".faces");
    return this.control("dice", (done) => {
      let first = null;
      byId("throw").onclick = () => done(throwDice());
      if (!other) byId("throw").focus({ preventScroll: true });
      faces.onclick = ({ target: { dataset: { face } } }) => {
        if (face && first) done(`${first}-${face}`);
        else if (face) this.board.setDice([(first = face)]);
      };
    });
  }

  /** A play from the list, or made on the board. `ranked` shows the evaluator's chances. */
  play(view, { ranked = false } = {}) {
    const { plays } = view.offer;
    const listed = ranked && wantsOpinion() ? [...plays].sort((a, b) => b.wins - a.wins) : plays;
    return this.control("plays", (done) => {
      const buttons = listed.map(({ play, label, chance, marks = "" }) => {
        const button = make("button", { textContent: label, onclick: () => done(play) });
        button.onpointerenter = button.onfocus = () => this.board.setMarks(this.scene.marks + marks);
        if (ranked && chance) button.append(make("small", { textContent: chance, className: "chance" }));
        return button;
      });
      byId("plays").replaceChildren(...buttons);
      const asked = byId("task").textContent;
      this.input.start({
        side: view.thrower,
        position: this.scene.board,
        labels: view.labels,
        plays,
        onPlay: ({ play }) => done(play),
        onMoves: () => this.say(asked),
        onRefused: () => this.say(this.said.illegal),
      });
    });
  }
}
