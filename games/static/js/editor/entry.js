// The line on which a turn is entered, from the keyboard or by moving checkers.

import { OFF, countsOf, fromWhite } from "../board.js";
import { choicesFor, splitEntry } from "./choices.js";

const field = document.getElementById("entry");
const list = document.getElementById("plays");

export class Entry {
  constructor(transcription, screen, said) {
    Object.assign(this, { transcription, screen, said, choices: [], chosen: 0, offer: null, picked: null });
    field.value = transcription.copy.form.entry || field.value;
    field.addEventListener("input", () => this.type(field.value));
    field.addEventListener("keydown", (event) => this.press(event));
    list.addEventListener("click", ({ target }) => target.dataset.n && this.confirm(this.choices[target.dataset.n]));
    document.querySelector("#question button").onclick = () => this.confirm(null, `${splitEntry(field.value).dice} 0`);
    for (const button of document.querySelectorAll(".faces button")) {
      button.addEventListener("click", () => {
        this.type((/^\d$/.test(field.value) ? field.value : "") + button.dataset.face);
      });
    }
    transcription.addEventListener("idle", () => field.value && this.refresh());
  }

  type(text) {
    if (field.value !== text) field.value = text;
    const { copy } = this.transcription;
    copy.form.entry = text;
    copy.changed();
    if (text) this.onTyping?.();
    Object.assign(this, { chosen: 0, picked: null });
    return this.refresh();
  }

  /** Take back the checker in hand, the last move or the dice. False if there is none. */
  undo() {
    if (!field.value.trim()) return false;
    const parts = field.value.trim().split(/\s+/);
    this.type((this.picked ? parts : parts.slice(0, -1)).join(" "));
    return true;
  }

  press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const { view } = this.transcription;
    if (step && this.choices.length) {
      this.chosen = (this.chosen + step + this.choices.length) % this.choices.length;
      this.draw();
    } else if (step && view) this.transcription.look(view.lines[Math.max(view.index + step, 0)] ?? null);
    else if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) this.confirm(this.choices[this.chosen]);
    else if (event.key === "Escape") this.type("");
    else return;
    event.preventDefault();
  }

  /** The choices are only ever those of what the line holds now. */
  async refresh() {
    const { transcription } = this;
    const text = field.value;
    const typed = transcription.current && splitEntry(text);
    const show = (offer) => {
      Object.assign(this, { offer, choices: offer ? choicesFor(offer, typed.play, this.said) : [] });
      this.draw();
    };
    show(typed && transcription.knownOffer(typed.dice));
    if (!typed || this.offer) return;
    const failure = await transcription.offer(typed.dice).then(() => null, (error) => error);
    if (field.value !== text) return;
    if (failure) transcription.complain(failure.passing ? this.said.unreachable : failure.message);
    else show(transcription.knownOffer(typed.dice));
  }

  /** The line is cleared at once, so that a quick typist need not wait for the server. */
  confirm(choice, turn = field.value) {
    const { transcription } = this;
    const typed = splitEntry(turn);
    try {
      if (!typed) throw new Error(this.said.twoDigits);
      const offer = transcription.knownOffer(typed.dice);
      if (offer) transcription.choose(offer, typed.play);
    } catch ({ message }) {
      return transcription.complain(message);
    }
    transcription.ask({ turn, label: choice?.label });
    this.type("");
  }

  /** Enter what the line holds if it can mean only one thing. False if it must stay there. */
  async finish() {
    if (!field.value.trim()) return true;
    await this.refresh();
    const [first, ...others] = this.choices.filter((choice) => choice.spellings || choice.play === "?");
    const meant = this.chosen ? this.choices[this.chosen] : first && (first.whole || !others.length) && first;
    if (meant) this.confirm(meant);
    return Boolean(meant);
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
    if (offer?.scene && !choices[0]?.whole) this.showMoves(this.screen.board);
  }

  /** Moving a checker types its move. A play that is complete, and the only one, is entered. */
  listenTo(board) {
    const side = () => this.transcription.view?.thrower;
    const own = (point) => fromWhite(side(), point);
    const owner = (point) => this.offer?.scene && point !== OFF && board.counts[side()][own(point)] && side();
    const drag = async (from, to) => {
      const { labels } = this.transcription.view;
      await this.type(`${field.value.trim()} ${labels[own(from)]}-${labels[own(to)]}`);
      if (this.choices[0]?.whole) this.confirm(this.choices[0]);
    };
    const click = (point) => {
      if (this.picked && this.picked !== point) return drag(this.picked, point);
      this.picked = !this.picked && owner(point) ? point : null;
      board.svg.querySelector(".picked")?.classList.remove("picked");
      if (this.picked) board.stack(side(), own(point)).pop().classList.add("picked");
    };
    board.listen({ owner, click, drag });
  }

  /** Put the checkers where the moves typed so far leave them. */
  showMoves(board) {
    const { labels, thrower } = this.transcription.view;
    const point = (label) => Number(Object.keys(labels).find((key) => labels[key] === label));
    const counts = countsOf(this.offer.scene.board);
    for (const move of splitEntry(field.value).play.split(" ")) {
      const [from, to] = move.split("-").map(point);
      if (!counts[thrower][from] || !to) break;
      counts[thrower][from] -= 1;
      counts[thrower][to] += 1;
      board.setCheckers(counts);
      board.setMarks("");
    }
  }
}
