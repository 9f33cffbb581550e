// The study board and its panel. It shows what the server answers, and waits for what the user does.

import { Board, OFF, SIDES, countsOf, fromWhite, showScore } from "../board.js";
import { call } from "../editor/api.js";
import { setOpinion, wantsOpinion } from "../review.js";

export const byId = (id) => document.getElementById(id);
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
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
export const throwDice = () => `${die()}-${die()}`;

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

  /** The next answer draws the board anew. */
  turn(flip) {
    if (flip !== this.flip) Object.assign(this, { flip, board: null });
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

  async wait(milliseconds) {
    const { round } = this;
    await pause(milliseconds);
    if (round !== this.round) await never;
  }

  clear() {
    for (const id of ["dice", "count", "plays", "next", "source"]) byId(id).hidden = true;
    if (this.board) this.board.svg.onpointerdown = null;
    root.querySelector(".picked")?.classList.remove("picked");
    this.light([]);
    this.say("");
  }

  /** Outline these points, by White's numbers. */
  light(points) {
    for (const point of root.querySelectorAll(".board .point")) point.classList.toggle("open", points.includes(Number(point.dataset.point)));
  }

  say(sentence) {
    byId("task").textContent = sentence;
  }

  /** `secret` keeps back what a throw scores. */
  show(view, { secret = false, marks = "", opinion = false } = {}) {
    if (!this.board) {
      byId("table").innerHTML = view.board;
      this.board = new Board(byId("table").firstElementChild);
      root.classList.toggle("flipped", this.flip);
      root.dataset.study = "ready";
    }
    const scene = view.offer?.scene ?? view.scene;
    this.scene = { ...scene, marks: marks + (secret ? "" : scene.marks) };
    this.board.show(this.scene, view.words);
    showScore(root, view.score);
    for (const side of SIDES) root.querySelector(`.plate.${side} .name`).textContent = view.names[side];
    const told = view.offer ? (secret ? "" : view.offer.account) : view.account;
    byId("account").innerHTML = told + ((opinion && view.opinion?.html) || "");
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

  /** With `free`, the user may pick the two faces. With `other`, there is a throw to play already. */
  dice({ free, other = false }) {
    Object.assign(byId("throw"), { className: other ? "" : "primary", textContent: other ? this.said.otherDice : this.said.throw });
    const faces = byId("dice").querySelector(".faces");
    faces.hidden = !free;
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
  play(view, { plays = view.offer.plays, ranked = false } = {}) {
    const listed = ranked && wantsOpinion() ? [...plays].sort((a, b) => b.wins - a.wins) : plays;
    return this.control("plays", (done) => {
      const buttons = listed.map(({ play, label, chance, marks = "" }) => {
        const button = make("button", { textContent: label, onclick: () => done(play) });
        button.onpointerenter = button.onfocus = () => this.board.setMarks(this.scene.marks + marks);
        if (ranked && chance) button.append(make("small", { textContent: chance, className: "chance" }));
        return button;
      });
      byId("plays").replaceChildren(...buttons);
      this.moveCheckers(view, plays, done);
    });
  }

  /** A move that begins no legal play is taken back, with those before it. */
  moveCheckers({ thrower, labels }, plays, done) {
    const { board } = this;
    const own = (point) => fromWhite(thrower, point);
    const asked = byId("task").textContent;
    let [made, picked] = [[], null];
    const owner = (point) => point !== OFF && board.counts[thrower][own(point)] && thrower;
    const spellings = plays.flatMap((play) => play.spellings ?? []);
    const ends = (from) => {
      const begun = [...made, `${labels[own(from)]}-`].join(" ");
      const named = spellings.filter((each) => each.startsWith(begun)).map((each) => each.slice(begun.length).split(" ")[0]);
      return Object.keys(labels).flatMap((point) => (named.includes(labels[point]) ? own(Number(point)) : []));
    };
    const drag = (from, to) => {
      this.light([]);
      made.push(`${labels[own(from)]}-${labels[own(to)]}`);
      const text = made.join(" ");
      const whole = plays.find((play) => play.spellings?.includes(text));
      if (whole) return done(whole.play);
      const counts = countsOf(this.scene.board);
      if (spellings.some((each) => each.startsWith(`${text} `))) {
        counts[thrower][own(from)] -= 1;
        counts[thrower][own(to)] += 1;
        this.say(asked);
      } else {
        made = [];
        this.say(this.said.illegal);
      }
      board.setCheckers(counts);
    };
    const click = (point) => {
      const from = picked;
      picked = !from && owner(point) ? point : null;
      board.svg.querySelector(".picked")?.classList.remove("picked");
      if (picked) board.stack(thrower, own(point)).pop().classList.add("picked");
      else if (from && from !== point) drag(from, point);
      else this.light([]);
    };
    const grab = (point) => {
      if (!picked && owner(point)) this.light(ends(point));
      return owner(point);
    };
    board.listen({ owner: grab, click, drag });
  }
}
