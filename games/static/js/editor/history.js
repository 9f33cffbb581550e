// Undo and redo, over the text of a working copy. They outlast a reload of the tab.

import { inBrowser } from "./copy.js";

const TYPING_PAUSE = 1200;
const KEPT_FOR_RELOAD = 50;
const KEY = "trictrac-undo";

export class History {
  constructor(copy) {
    Object.assign(this, { copy, past: [], future: [], typedAt: 0 });
    const kept = inBrowser(() => JSON.parse(sessionStorage.getItem(KEY)));
    if (kept?.id === copy.id && kept.text === copy.text) Object.assign(this, { past: kept.past, future: kept.future });
    addEventListener("pagehide", () => {
      const [past, future] = [this.past, this.future].map((states) => states.slice(-KEPT_FOR_RELOAD));
      inBrowser(() => sessionStorage.setItem(KEY, JSON.stringify({ id: copy.id, text: copy.text, past, future })));
    });
  }

  /** `before` is the text as it was when its marks were last known to fit. */
  get state() {
    return { text: this.copy.text, before: this.copy.form.before };
  }

  /** A run of typing is undone as one change. */
  write(text, typing = false) {
    if (text === this.copy.text) return;
    if (!typing || Date.now() - this.typedAt > TYPING_PAUSE) this.past.push(this.state);
    Object.assign(this, { typedAt: typing ? Date.now() : 0, future: [] });
    this.copy.form.before ??= this.copy.text;
    this.copy.text = text;
    this.copy.changed();
  }

  travel(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    if (!from.length) return;
    to.push(this.state);
    this.typedAt = 0;
    ({ text: this.copy.text, before: this.copy.form.before } = from.pop());
    this.copy.changed();
  }

  /** After a merge, an earlier text would undo the other person's changes too. */
  forget() {
    Object.assign(this, { past: [], future: [] });
  }
}
