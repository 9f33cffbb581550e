// The changes that the server makes to the text, one at a time and in order.
//
// A change waits in the working copy's form until it is made, so it is saved like the text. It is
// a `turn` as typed, a `tag` with its `value`, a `field` of the turn at `index`, a `remark`, or
// a `variation` to promote or delete.

import { call } from "./api.js";
import { choicesFor, splitEntry } from "./choices.js";
import { History } from "./history.js";

const RETRY_AFTER = 2000;
const sameTarget = (one, other) => !one.turn && !one.variation && ["tag", "field", "index", "remark"].every((key) => one[key] === other[key]);

export class Transcription extends EventTarget {
  constructor(copy, said) {
    super();
    Object.assign(this, { copy, said, history: new History(copy), line: null, branch: null, view: null, stale: true });
    addEventListener("online", () => this.work());
  }

  get waiting() {
    return (this.copy.form.waiting ??= []);
  }

  /** Whether the view shows all the turns that were typed. */
  get current() {
    return !this.stale && !this.waiting.some(({ turn }) => turn);
  }

  /** A field that is typed in again replaces what it had waiting. */
  ask(change, pause = 0) {
    this.copy.form.waiting = [...this.waiting.filter((other) => change.turn || !sameTarget(other, change)), change];
    this.changed(pause);
  }

  drop(change) {
    this.copy.form.waiting = this.waiting.filter((other) => other !== change);
    this.changed();
  }

  changed(pause = 0) {
    this.copy.changed();
    this.dispatchEvent(new Event("waiting"));
    this.workIn(pause);
  }

  /** Judge the text again. `line` is the turn to take in hand, or null for the next one. */
  look(line = this.line, { pause = 0, caret = false, branch = null } = {}) {
    Object.assign(this, { line, caret, branch, stale: true });
    this.workIn(pause);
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
        if (failure.passing) {
          this.complain(this.said.unreachable);
          return this.workIn(RETRY_AFTER);
        }
        if (change) {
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
    return { text: this.copy.text, line: this.line, branch: this.branch, first: this.copy.form.first ?? "white", ...more };
  }

  async judge() {
    const request = this.request();
    const view = await call("POST", "editor/", request);
    if (JSON.stringify(request) !== JSON.stringify(this.request())) return;
    // A caret on the last turn means to go on from it, unless that turn needs mending.
    const { index, lines, status, findings } = view;
    const flawed = status === "invalid" && findings.some(({ line, code }) => line === lines[index] && !["notice", "missing-play"].includes(code));
    if (this.caret && index === lines.length - 1 && !flawed) return this.look(null);
    this.stale = false;
    this.show(view);
  }

  show(view) {
    this.view = view;
    this.complain("");
    this.dispatchEvent(new Event("view"));
  }

  /** What is known of a throw here, without asking. */
  knownOffer(dice) {
    return this.current && this.offered?.key === JSON.stringify(this.request({ dice })) ? this.offered.answer : null;
  }

  async offer(dice) {
    const request = this.request({ dice });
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

  async wording({ turn, label, tag, value, field, index, remark, variation }) {
    if (variation) return { ...variation, branch: null };
    if (turn) {
      const typed = splitEntry(turn);
      if (!typed) throw new Error(this.said.twoDigits);
      const { play, fausseCase = false } = this.choose(await this.offer(typed.dice), typed.play, label);
      return { dice: typed.dice, play, fausse_case: fausseCase, with_marks: this.copy.form.marks ?? true };
    }
    if (!field) return remark ? { remark } : { tag, value };
    const line = index === subjectIndex(this.view) ? this.line : (this.view.lines[index] ?? null);
    const { subject } = line === this.line ? this.view : await call("POST", "editor/", this.request({ line }));
    return { line, branch: null, annotation: { ...subject, [field]: value } };
  }

  async make(change) {
    const start = this.request();
    const { text } = start;
    const request = { ...start, ...(await this.wording(change)) };
    const view = await call("POST", "editor/", request);
    if (this.copy.text !== text || !this.waiting.includes(change)) return;
    this.history.write(view.text);
    if (request.line === this.line) {
      this.branch = request.branch;
      this.line = view.lines[view.index] ?? null;
      this.view = view;
    } else {
      this.look(view.lines[this.view.index] ?? null);
    }
    this.drop(change);
    if (!this.stale) this.show(view);
  }
}

/** The turn that clauses and comments go on: the one in hand, or else the last. */
export const subjectIndex = ({ index, lines }) => Math.min(index, lines.length - 1);
