// Undo and redo, over the text of a working copy.

const TYPING_PAUSE = 1200;

export class History {
  constructor(copy) {
    Object.assign(this, { copy, past: [], future: [], typedAt: 0 });
  }

  /** A run of typing is undone as one change. */
  write(text, typing = false) {
    if (text === this.copy.text) return;
    if (!typing || Date.now() - this.typedAt > TYPING_PAUSE) this.past.push(this.copy.text);
    Object.assign(this, { typedAt: typing ? Date.now() : 0, future: [] });
    this.copy.text = text;
    this.copy.changed();
  }

  travel(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    if (!from.length) return;
    to.push(this.copy.text);
    this.typedAt = 0;
    this.copy.text = from.pop();
    this.copy.changed();
  }
}
