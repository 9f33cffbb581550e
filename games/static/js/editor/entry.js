// The line on which a turn is entered, from the keyboard or by moving checkers.

import { PlayInput } from "../input/play-input.js";
import { choicesFor, splitEntry } from "./choices.js";

const RETRY_AFTER = 2000;
const field = document.getElementById("entry");
const list = document.getElementById("plays");

export class Entry {
  constructor(transcription, screen, said) {
    Object.assign(this, { transcription, screen, said, choices: [], chosen: 0, offer: null });
    field.value = transcription.copy.form.entry || field.value;
    field.addEventListener("input", () => this.type(field.value));
    field.addEventListener("keydown", (event) => this.press(event));
    list.addEventListener("click", ({ target }) => target.dataset.n && this.confirm(this.choices[target.dataset.n]));
    document.querySelector("#question button").onclick = () => this.confirm(null, `${splitEntry(field.value).dice} 0`);
    for (const button of document.querySelectorAll(".faces button")) {
      button.addEventListener("click", () => this.tapDie(button.dataset.face));
    }
    transcription.addEventListener("idle", () => field.value && this.refresh());
    transcription.addEventListener("moved", () => this.refresh());
    this.drawThrows();
  }

  /** The dice tapped while the line's own throw could not be played yet. */
  get throws() {
    return this.transcription.copy.form.throws ?? [];
  }

  set throws(throws) {
    this.transcription.copy.form.throws = throws;
    this.transcription.copy.changed();
    this.drawThrows();
  }

  drawThrows() {
    const line = document.getElementById("throws");
    line.hidden = !this.throws.length;
    line.querySelector("b").textContent = this.throws.map((dice) => [...dice].join("-")).join(", ");
  }

  /** New dice correct those on the line. If the server has not yet given their plays, they wait behind them. */
  tapDie(face) {
    const { throws, transcription } = this;
    const heldUp = splitEntry(field.value) && (!navigator.onLine || !(this.offer || transcription.undecided));
    if (throws.at(-1)?.length === 1) this.throws = [...throws.slice(0, -1), throws.at(-1) + face];
    else if (throws.length || heldUp) this.throws = [...throws, face];
    else this.type((/^\d$/.test(field.value) ? field.value : "") + face);
  }

  /** An empty line takes the next throw that waits. */
  type(text, { byHand = false } = {}) {
    if (!text && this.throws.length) [text, ...this.throws] = this.throws;
    if (field.value !== text) field.value = text;
    const { copy } = this.transcription;
    copy.form.entry = text;
    copy.changed();
    if (text) this.onTyping?.();
    Object.assign(this, { chosen: 0, byHand });
    return this.refresh();
  }

  /** Take back the last throw that waits, the checker in hand, the last move or the dice. False if there is none. */
  undo() {
    if (this.throws.length) this.throws = this.throws.slice(0, -1);
    else if (!field.value.trim()) return false;
    else if (!this.input?.undo()) this.type(field.value.trim().split(/\s+/).slice(0, -1).join(" "));
    return true;
  }

  press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const { view } = this.transcription;
    if (step && this.choices.length) {
      this.chosen = (this.chosen + step + this.choices.length) % this.choices.length;
      this.draw();
    } else if (step && view) this.transcription.look({ index: Math.max(view.index + step, 0), replacing: "onward" });
    else if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) this.confirm(this.choices[this.chosen]);
    else if (event.key === "Escape") this.type("");
    else return;
    event.preventDefault();
  }

  /** The choices are only ever those of what the line holds now. */
  async refresh() {
    const { transcription } = this;
    const text = field.value;
    const typed = transcription.current && !transcription.undecided && splitEntry(text);
    const show = (offer) => {
      Object.assign(this, { offer, choices: offer ? choicesFor(offer, typed.play, this.said) : [] });
      this.draw();
    };
    show(typed && transcription.knownOffer(typed.dice));
    if (!typed || this.offer) return;
    const failure = await transcription.offer(typed.dice).then(() => null, (error) => error);
    if (field.value !== text) return;
    if (failure) {
      transcription.complain(failure.passing ? this.said.playsMustWait : failure.message);
      if (failure.passing) transcription.workIn(RETRY_AFTER);
    } else {
      transcription.complain("");
      show(transcription.knownOffer(typed.dice));
    }
  }

  /** The line is cleared at once, so that a quick typist need not wait for the server. */
  confirm(choice, turn = field.value) {
    const { transcription } = this;
    const typed = splitEntry(turn);
    if (typed && transcription.undecided) return document.getElementById("replace").focus();
    try {
      if (!typed) throw new Error(this.said.twoDigits);
      const offer = transcription.knownOffer(typed.dice);
      if (offer) transcription.choose(offer, typed.play);
    } catch ({ message }) {
      return transcription.complain(message);
    }
    transcription.enter(turn, choice?.label);
    this.type("");
  }

  /** Enter what the line holds if it can mean only one thing. False if it must stay there. */
  async finish() {
    if (!field.value.trim()) return true;
    await this.refresh();
    const [first, ...others] = this.choices.filter((choice) => choice.spellings || choice.play === "?");
    const meant = this.chosen ? this.choices[this.chosen] : first && (first.whole || !others.length) && first;
    if (meant) this.confirm(meant);
    return !field.value.trim();
  }

  draw() {
    const { offer, choices, chosen } = this;
    list.replaceChildren(
      ...choices.map(({ label }, n) => {
        const item = Object.assign(document.createElement("li"), { id: `play-${n}`, textContent: label });
        item.dataset.n = n;
        item.setAttribute("role", "option");
        item.setAttribute("aria-selected", n === chosen);
        return item;
      }),
    );
    list.hidden = !choices.length;
    field.setAttribute("aria-expanded", !list.hidden);
    field.setAttribute("aria-activedescendant", list.hidden ? "" : `play-${chosen}`);
    document.getElementById("question").hidden = !offer?.may_leave;
    this.screen.preview(offer, choices[chosen]?.marks ?? "");
    this.screen.drawPlace(Boolean(field.value));
    if (offer?.scene && !this.screen.settingUp) this.takeMoves();
    else if (this.input?.request) this.input.stop();
  }

  listenTo(board) {
    if (this.input?.board !== board) this.input = new PlayInput(board);
    this.input.stop();
  }

  /** Moving a checker types its move, and typing a move moves its checker. */
  takeMoves() {
    const { offer, input } = this;
    const { labels, thrower } = this.transcription.view;
    const { dice, play } = splitEntry(field.value);
    const line = (moves) => `${dice.replace("-", "")} ${moves}`.trim();
    input.start({
      side: thrower,
      position: offer.scene.board,
      labels,
      plays: offer.plays,
      free: true,
      onMoves: (moves) => this.type(line(moves), { byHand: true }),
      onPlay: ({ play: label }) => this.confirm({ label }, line(label)),
    });
    // A play that is typed in full is shown by its arrows instead.
    if (this.choices[0]?.whole && !this.byHand) return;
    input.showMoves(play);
    if (input.moves.made.length) input.board.setMarks("");
  }
}
