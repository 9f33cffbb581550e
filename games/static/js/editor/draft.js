// The working copy: its undo history, and its saving in the browser and on the server.

import { call } from "./api.js";

const SAVE_AFTER = 500;
const RETRY_AFTER = 3000;
const TYPING_PAUSE = 1200;

/** Storage may be full or forbidden, and the server's copy still works. */
function inBrowser(method, ...values) {
  try {
    return localStorage[method](...values);
  } catch {
    return null;
  }
}

export class Draft {
  /** `report` is told the name of each state that the saving is in. */
  constructor({ id, user, text, version }, report) {
    Object.assign(this, { text, version, report, onServer: text, past: [], future: [] });
    this.path = `drafts/${id}/`;
    this.key = `trictrac-draft-${user}-${id}`;
    this.saving = Promise.resolve();
    this.typedAt = 0;
    const unsent = JSON.parse(inBrowser("getItem", this.key));
    if (unsent) this.change(unsent.text);
    if (unsent && unsent.text !== text && unsent.version !== version) report("elsewhere");
    addEventListener("online", () => this.save());
  }

  /** Read a choice that the browser remembers for this working copy, or make it. */
  setting(name, value) {
    return inBrowser(value === undefined ? "getItem" : "setItem", `${this.key}-${name}`, value);
  }

  /** A run of typing is undone as one change. */
  change(text, typing = false) {
    if (text === this.text) return;
    if (!typing || Date.now() - this.typedAt > TYPING_PAUSE) this.past.push(this.text);
    this.typedAt = typing ? Date.now() : 0;
    this.future = [];
    this.keep(text);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.text);
    this.typedAt = 0;
    this.keep(from.pop());
  }

  keep(text) {
    this.text = text;
    inBrowser("setItem", this.key, JSON.stringify({ text, version: this.version }));
    this.report("saving");
    this.saveIn(SAVE_AFTER);
  }

  saveIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), milliseconds);
  }

  /** Resolves to the failure, if there was one. */
  save() {
    return (this.saving = this.saving.then(async () => {
      try {
        while (this.onServer !== this.text) await this.send();
        inBrowser("removeItem", this.key);
        this.report("saved");
      } catch (failure) {
        this.report([401, 403].includes(failure.status) ? "signedOut" : "offline", failure);
        this.saveIn(RETRY_AFTER);
        return failure;
      }
    }));
  }

  async send() {
    const { text, version } = this;
    try {
      this.version = (await call("PUT", this.path, { text, version })).version;
      this.onServer = text;
    } catch (failure) {
      if (failure.status === 404) return this.startAfresh();
      if (failure.status !== 409) throw failure;
      ({ text: this.onServer, version: this.version } = await call("GET", this.path));
      if (![...this.past, this.text].includes(this.onServer)) {
        this.past.push(this.onServer);
        this.report("elsewhere");
      }
    }
  }

  /** The working copy was published or discarded elsewhere, so this text gets a new one. */
  async startAfresh() {
    const { id, version } = await call("POST", "drafts/", { text: "" });
    Object.assign(this, { path: `drafts/${id}/`, version, onServer: "" });
    history.replaceState(null, "", `../${id}/`);
  }

  async publish(options) {
    const failure = await this.save();
    if (failure) throw failure;
    return (await call("POST", `${this.path}publish/`, options)).url;
  }
}
