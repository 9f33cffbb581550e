// The line on which a turn is entered, from the keyboard or by moving checkers.

import { OFF, countsOf, fromWhite } from "../board.js";
import { choicesFor, splitEntry } from "./choices.js";

const field = document.getElementById("entry");
const list = document.getElementById("plays");

export class Entry {
  /** `transcription` asks the server and draws the board. */
  constructor(transcription, said) {
    Object.assign(this, { transcription, said, choices: [], chosen: 0, offer: null, picked: null });
    field.addEventListener("input", () => this.refresh());
    field.addEventListener("keydown", (event) => this.press(event));
    list.addEventListener("click", ({ target }) => target.dataset.n && this.confirm(Number(target.dataset.n)));
    for (const button of document.querySelectorAll(".faces button")) {
      button.addEventListener("click", () => {
        this.type((/^\d$/.test(field.value) ? field.value : "") + button.dataset.face);
      });
    }
  }

  type(text) {
    field.value = text;
    return this.refresh();
  }

  press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && this.choices.length) {
      this.chosen = (this.chosen + step + this.choices.length) % this.choices.length;
      this.draw();
    } else if (step) this.transcription.step(step);
    else if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) this.confirm(this.chosen);
    else if (event.key === "Escape") this.type("");
    else return;
    event.preventDefault();
  }

  refresh() {
    Object.assign(this, { chosen: 0, picked: null });
    return this.transcription.inTurn(async () => {
      const typed = splitEntry(field.value);
      this.offer = typed && (await this.transcription.offer(typed.dice));
      this.choices = typed ? choicesFor(this.offer, typed.play, this.said) : [];
      this.draw();
    });
  }

  /** The line is cleared at once, so that a quick typist need not wait for the server. */
  confirm(n) {
    const text = field.value;
    const typed = splitEntry(text);
    if (!typed) return this.transcription.complain(this.said.twoDigits);
    field.value = "";
    this.transcription.inTurn(async () => {
      try {
        const offer = await this.transcription.offer(typed.dice);
        const choice = choicesFor(offer, typed.play, this.said)[n];
        if (!choice) throw new Error(offer.scene ? this.said.noSuchPlay : this.said.noPosition);
        await this.transcription.enter(typed.dice, choice);
      } catch (failure) {
        this.transcription.dropWaitingWork();
        field.value = text;
        throw failure;
      }
    });
    this.refresh();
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
    this.transcription.preview(offer, choices[chosen]?.marks ?? "");
  }

  /** Moving a checker types its move. A play that is complete, and the only one, is entered. */
  listenTo(board) {
    const side = () => this.transcription.view.thrower;
    const own = (point) => fromWhite(side(), point);
    const owner = (point) => this.offer?.scene && point !== OFF && board.counts[side()][own(point)] && side();
    const drag = async (from, to) => {
      const { labels } = this.transcription.view;
      await this.type(`${field.value.trim()} ${labels[own(from)]}-${labels[own(to)]}`);
      if (this.choices[0]?.whole) this.confirm(0);
      else this.showMoves(board);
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
    }
    board.setCheckers(counts);
    board.setMarks("");
  }
}
