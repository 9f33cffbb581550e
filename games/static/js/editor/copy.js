// A working copy on its way to the server. games/editor/drafts.py has its rules.
// Its state is the `text` and the `form`. Until the server confirms them, the browser keeps them.

import { call } from "./api.js";

const SAVE_AFTER = 500;
const RETRY_AFTER = 3000;

const prefix = (user) => `trictrac-draft-${user}-`;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** What a state says, whatever the order of its keys and whichever empty ones it has. */
const gist = ({ text, form }) =>
  JSON.stringify({ text, form }, (_, value) => {
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).filter(([, each]) => each?.length !== 0).sort());
  });

/** Storage may be full or forbidden, and the server's copy still works. */
export function inBrowser(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** What this browser holds unsent for a user: from closed tabs, and from any that are open. */
export function unsent(user) {
  const keys = inBrowser((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix(user))));
  return (keys ?? []).flatMap((key) => {
    const held = inBrowser((storage) => JSON.parse(storage.getItem(key)));
    return held?.text === undefined ? [] : { id: parseInt(key.slice(prefix(user).length)), form: {}, ...held, user, key };
  });
}

export class Copy extends EventTarget {
  /**
   * `base` is the gist of what the server had at `version`, and `sent` that of the last save,
   * which may have arrived unanswered. `key` is set if this was found unsent.
   */
  constructor({ id, user, text, form, version, base = gist({ text, form }), sent = null, game = null, key = null }) {
    super();
    Object.assign(this, { id, user, text, form, version, base, sent, game, key, saving: Promise.resolve() });
    this.confirmed = key ? null : structuredClone({ text, form });
    this.tab = Math.random().toString(36).slice(2);
    addEventListener("online", () => this.save());
  }

  get saved() {
    return same(this.confirmed, { text: this.text, form: this.form });
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** Call this after any change to the text or the form. */
  changed() {
    this.keepInBrowser();
    this.tell("status", this.saved ? "saved" : (this.trouble ?? "saving"));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), SAVE_AFTER);
  }

  /** Each tab has a key of its own, so that none overwrites what another holds. */
  keepInBrowser() {
    const { text, form, version, base, sent, key: old } = this;
    const key = this.saved ? null : `${prefix(this.user)}${this.id}-${this.tab}`;
    inBrowser((storage) => {
      if (key) storage.setItem(key, JSON.stringify({ text, form, version, base, sent }));
      if (old && old !== key) storage.removeItem(old);
      this.key = key;
    });
  }

  /** Resolves to the failure, if there was one. */
  save() {
    return (this.saving = this.saving.then(async () => {
      try {
        while (!this.saved) await this.send();
        this.trouble = null;
        this.tell("status", "saved");
      } catch (failure) {
        this.trouble = failure.passing || failure.status === 409 ? "offline" : failure.status === 400 ? failure.message : "signedOut";
        this.tell("status", this.trouble);
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.save(), RETRY_AFTER);
        return failure;
      } finally {
        this.keepInBrowser();
      }
    }));
  }

  async send() {
    const state = structuredClone({ text: this.text, form: this.form });
    const path = `drafts/${this.id}/`;
    try {
      const sent = this.sent;
      this.sent = gist(state);
      this.keepInBrowser();
      const answer = await call("PUT", path, { ...state, version: this.version }).catch(async (failure) => {
        if (failure.status !== 409) throw failure;
        // The other save may have changed nothing, or been our own, whose answer was lost.
        const theirs = await call("GET", path);
        if (![this.base, this.sent, sent].includes(gist(theirs))) throw failure;
        return call("PUT", path, { ...state, version: theirs.version });
      });
      Object.assign(this, { version: answer.version, title: answer.title, base: gist(state), confirmed: state });
    } catch (failure) {
      if (![404, 409].includes(failure.status)) throw failure;
      await this.branch(failure.status === 409);
    }
  }

  /** Go on in a new copy of the same game. Another account is refused one. */
  async branch(otherIsOpen) {
    const [other, state] = [this.id, structuredClone({ text: this.text, form: this.form })];
    const { id, version, title, game, form } = await call("POST", "drafts/", { ...state, follows: other });
    if (form.visibility) this.form.visibility = form.visibility;
    Object.assign(this, { id, version, title, game, base: gist({ ...state, form }), confirmed: state });
    this.tell("branched", otherIsOpen ? other : null);
  }

  /** `options` gives the fields to send. Resolves to the address of what was published. */
  async publish(options) {
    return (await this.act("publish", options)).url;
  }

  /** Resolves to the server's answer. If that has a `draft`, this goes on as that merged one. */
  async merge(answers) {
    const merged = await this.act("merge", () => answers);
    if (merged.draft) {
      const { id, version, text, form } = merged.draft;
      Object.assign(this, { id, version, text, form, base: gist({ text, form }), confirmed: structuredClone({ text, form }) });
      this.tell("branched", null);
    }
    return merged;
  }

  /** Save, then ask the server to act on what was saved. */
  async act(name, options) {
    const unsaved = await this.save();
    if (unsaved) throw unsaved;
    try {
      return await call("POST", `drafts/${this.id}/${name}/`, { ...options(), version: this.version });
    } catch (failure) {
      if (failure.status !== 404 && !failure.fields.includes("version")) throw failure;
      await this.branch(failure.status === 409);
      return this.act(name, options);
    }
  }
}
