// The changes that the server makes to the text, one at a time and in order.
//
// A change waits in the working copy's form until it is made, so it is saved like the text. It is
// a `turn` as typed, a `tag` with its `value`, a `field` of the turn at `index`, a `remark`, a
// `tidy`, or a `variation` to promote or delete. A turn replaces the one `at` an index, or goes on
// its `branch`, or else is added at the end. So no change depends on where the user looks later.

import { call } from "./api.js";
import { choicesFor, splitEntry } from "./choices.js";
import { History } from "./history.js";

const RETRY_AFTER = 2000;
const sameTarget = (one, other) => !one.turn && !one.variation && ["tag", "field", "index", "remark", "tidy"].every((key) => one[key] === other[key]);

export class Transcription extends EventTarget {
  constructor(copy, said) {
    super();
    Object.assign(this, { copy, said, history: new History(copy), index: null, line: null, branch: null, replacing: false, view: null, written: 0, stale: true });
    addEventListener("online", () => this.work());
  }

  get waiting() {
    return (this.copy.form.waiting ??= []);
  }

  /** Whether the view shows all the turns that were typed. */
  get current() {
    return !this.stale && !this.waiting.some(({ turn }) => turn);
  }

  /** An earlier turn is in hand, and the user has not said whether a throw should replace it. */
  get undecided() {
    return this.index !== null && this.branch === null && !this.replacing;
  }

  /** How many turns the game will have once those that wait are written. */
  get length() {
    return this.written + this.waiting.filter(({ turn, at }) => turn && (at ?? null) === null).length;
  }

  /** The index of the turn that clauses and comments go on. At the end, it may still be waiting. */
  get subject() {
    return this.index === null && this.length > this.written ? this.length - 1 : subjectIndex(this.view);
  }

  /** A field that is typed in again replaces what it had waiting. */
  ask(change, pause = 0) {
    this.copy.form.waiting = [...this.waiting.filter((other) => change.turn || !sameTarget(other, change)), change];
    this.changed(pause);
  }

  /** Only who came here by the arrow keys goes on to replace the next turn too. */
  enter(turn, label) {
    const { index: at, branch } = this;
    if (at !== null && branch === null) {
      if (at + 1 >= this.written) this.index = null;
      else if (this.replacing === "onward") this.index += 1;
      if (this.index === at || this.index === null) this.replacing = false;
    }
    this.line = null;
    this.ask({ turn, label, at, branch });
    this.dispatchEvent(new Event("moved"));
  }

  /** A turn that is taken back takes with it what was typed about it. */
  drop(change) {
    this.copy.form.waiting = this.waiting.filter((other) => other !== change);
    if (change.turn) this.copy.form.waiting = this.waiting.filter(({ field, index }) => !(field && index >= this.length));
    this.changed();
  }

  changed(pause = 0) {
    this.copy.changed();
    this.dispatchEvent(new Event("waiting"));
    this.workIn(pause);
  }

  /**
   * Take in hand the turn at an `index` or on a `line`, or with neither, go to the end.
   * `replacing` is "once" or "onward" if a throw that is entered there should replace it.
   */
  look({ index = null, line = null, branch = null, replacing = false, caret = false, pause = 0 } = {}) {
    Object.assign(this, { index, line, branch, replacing, caret, stale: true });
    this.dispatchEvent(new Event("moved"));
    this.workIn(pause);
  }

  lookAgain() {
    this.look({ index: this.index, line: this.line });
  }

  workIn(milliseconds) {
    clearTimeout(this.timer);
    if (milliseconds) this.timer = setTimeout(() => this.work(), milliseconds);
    else this.work();
  }

  /** Resolves once nothing more can be done for now. */
  work() {
    return (this.working ??= this.drain().finally(() => {
      this.working = null;
      this.dispatchEvent(new Event("idle"));
    }));
  }

  /** After a refused turn, those behind it would be given to the wrong side. */
  next() {
    const blocked = this.waiting.some(({ turn, refused }) => turn && refused);
    return this.waiting.find(({ turn, refused }) => !refused && !(turn && blocked));
  }

  async drain() {
    await null; // Let the event that asked for this finish first.
    for (let change; this.stale || (change = this.next()); change = null) {
      try {
        await (change ? this.make(change) : this.judge());
      } catch (failure) {
        // Only a visitor's text can be too large, so the sign-in has run out.
        if (failure.passing || (failure.status === 413 && this.copy.trouble === "signedOut")) {
          this.complain(failure.passing ? this.said.unreachable : this.said.signedOut);
          return this.workIn(RETRY_AFTER);
        }
        if (change?.tidy) this.drop(change);
        else if (change) {
          change.refused = failure.message;
          this.changed();
        } else {
          this.stale = false;
          this.complain(failure.message);
        }
      }
    }
  }

  complain(message) {
    this.dispatchEvent(new CustomEvent("trouble", { detail: message }));
  }

  request(more) {
    const { text, form } = this.copy;
    return { text, index: this.index, line: this.line, branch: this.branch, first: form.first ?? "white", ...more };
  }

  async judge() {
    const asked = () => this.request({ before: this.copy.form.before });
    const request = asked();
    const view = await call("POST", "editor/", request);
    if (JSON.stringify(request) !== JSON.stringify(asked())) return;
    // A caret on the last turn means to go on from it, unless that turn needs mending.
    const { index, lines, status, findings } = view;
    const flawed = status === "invalid" && findings.some(({ line, code }) => line === lines[index] && !["notice", "missing-play"].includes(code));
    if (this.caret && index === lines.length - 1 && !flawed) return this.look();
    // A game that does not replay opens at its fault, unless the user was in the middle of something.
    const opening = !this.view && !this.caret && this.index === null && !this.waiting.length && !this.copy.form.entry;
    Object.assign(this, { view, written: lines.length });
    if (opening && (view.stop?.index ?? null) !== null) return this.look({ index: view.stop.index });
    Object.assign(this, { index: index < lines.length ? index : null, line: null, caret: false, stale: false });
    this.show(view);
  }

  show(view) {
    this.view = view;
    if (this.copy.form.before !== undefined && (!view.upset || view.upset.settled)) {
      delete this.copy.form.before;
      this.copy.changed();
    }
    this.complain("");
    this.dispatchEvent(new Event("view"));
  }

  /** What is known of a throw here, without asking. */
  knownOffer(dice) {
    return this.current && this.offered?.key === JSON.stringify(this.request({ dice })) ? this.offered.answer : null;
  }

  async offer(dice, place) {
    const request = this.request({ dice, ...place });
    const key = JSON.stringify(request);
    if (this.offered?.key === key) return this.offered.answer;
    const answer = await call("POST", "editor/", request);
    this.offered = { key, answer };
    return answer;
  }

  /** Raises an Error if what was typed fits no choice. `label` is one that the user picked. */
  choose(offer, typed, label) {
    const choices = choicesFor(offer, typed, this.said);
    const choice = choices.find((each) => each.label === label) ?? choices[0];
    if (!choice) throw new Error(offer.scene ? this.said.noSuchPlay : this.said.noPosition);
    return choice;
  }

  async wording({ turn, label, at = null, branch = null, tag, value, values, field, index, remark, tidy, variation }) {
    if (variation) return { ...variation, index, line: null, branch: null };
    if (turn) {
      const typed = splitEntry(turn);
      if (!typed) throw new Error(this.said.twoDigits);
      const place = { index: at, line: null, branch };
      const { play, fausseCase = false } = this.choose(await this.offer(typed.dice, place), typed.play, label);
      return { ...place, dice: typed.dice, play, fausse_case: fausseCase, with_marks: this.copy.form.marks ?? true };
    }
    // A text that does not replay may have been misread, so it stays as typed for the user to correct.
    if (tidy) return { tidy: this.view?.status !== "invalid" };
    if (!field) return remark ? { remark } : { tag, value };
    if (index >= this.written) throw new Error(this.said.noSuchTurn);
    const shown = index === subjectIndex(this.view);
    const place = { index: shown ? this.index : index, line: null, branch: null };
    const { subject } = shown ? this.view : await call("POST", "editor/", this.request(place));
    return { ...place, annotation: { ...subject, ...(values ?? { [field]: value }) } };
  }

  async make(change) {
    const start = this.request();
    const { text, form } = this.copy;
    const request = { ...start, ...(await this.wording(change)) };
    // A turn added at the end cannot upset any marks.
    request.before = form.before ?? (change.turn && request.index === null ? undefined : text);
    const view = await call("POST", "editor/", request);
    if (this.copy.text !== text || !this.waiting.includes(change)) return;
    if (request.tidy !== false) this.history.write(view.text);
    this.written = view.lines.length;
    this.drop(change);
    this.stale ||= view.index !== (this.index ?? this.written) || request.branch !== this.branch;
    if (!this.stale) this.show(view);
  }
}

/** The turn that clauses and comments go on: the one in hand, or else the last. */
export const subjectIndex = ({ index, lines }) => Math.min(index, lines.length - 1);
