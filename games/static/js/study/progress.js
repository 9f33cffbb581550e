// Keeps and shows a learner's progress. The browser holds each outcome until an account takes it.
//
// data-question, data-outcome   the server's verdict on the answer that this page shows
// data-solves                   a form that solves a question by being sent
// data-solved                   shown once its question is solved
// data-tally                    questions to count, into the data-count elements inside it
// data-resume                   questions and their addresses: the link goes to the first unsolved

import { isSolved, merged, tally } from "./outcomes.js";

/** @typedef {import("./outcomes.js").Outcomes} Outcomes */

const VISITOR = "progress";
// A form may carry only so many fields.
const MOST_SENT = 500;

/** @type {HTMLMetaElement | null} */
const account = document.querySelector("meta[name=progress]");
// What an account has not yet been sent is kept apart, so that no other account takes it.
const shelf = account ? `progress-of-${account.dataset.account}` : VISITOR;

/**
 * @param {string} name
 * @returns {Outcomes}
 */
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @param {Outcomes} outcomes
 */
function keep(name, outcomes) {
  try {
    localStorage.setItem(name, JSON.stringify(outcomes));
  } catch {
    // The browser allows no storage. An account is still sent this page's own outcome.
  }
}

/**
 * Send outcomes to the account, and return all that it holds. Null if the server did not answer.
 * @param {HTMLMetaElement} meta
 * @param {Outcomes} outcomes
 * @returns {Promise<Outcomes | null>}
 */
async function exchange(meta, outcomes) {
  const headers = { "X-CSRFToken": meta.dataset.token ?? "" };
  const body = new URLSearchParams(outcomes);
  const request = body.size ? { method: "POST", headers, body, keepalive: true } : {};
  try {
    const response = await fetch(meta.content, request);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/**
 * Add these outcomes to the learner's, and show where he stands.
 * @param {Outcomes} fresh
 */
async function update(fresh) {
  const held = merged(merged(recall(VISITOR), recall(shelf)), fresh);
  keep(shelf, held);
  if (!account) return show(held);

  keep(VISITOR, {});
  const sent = Object.fromEntries(Object.entries(held).slice(0, MOST_SENT));
  const saved = await exchange(account, sent);
  if (saved) {
    const unsent = Object.entries(recall(shelf)).filter(
      ([name, outcome]) => sent[name] !== outcome,
    );
    keep(shelf, Object.fromEntries(unsent));
  }
  show(merged(saved ?? {}, held));
}

/** @param {string} selector */
const all = (selector) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
/** @param {string} text */
const words = (text = "") => text.trim().split(/\s+/);

/** @param {Outcomes} outcomes */
function show(outcomes) {
  for (const tick of all("[data-solved]")) {
    tick.hidden = !isSolved(outcomes[tick.dataset.solved ?? ""]);
  }
  for (const score of all("[data-tally]")) {
    for (const [name, count] of Object.entries(tally(outcomes, words(score.dataset.tally)))) {
      score.querySelector(`[data-count=${name}]`)?.replaceChildren(String(count));
    }
  }
  for (const link of all("[data-resume]")) {
    const pairs = words(link.dataset.resume);
    const at = pairs.findIndex((word, n) => n % 2 === 0 && !isSolved(outcomes[word]));
    link.setAttribute("href", pairs[Math.max(at, 0) + 1]);
    if (at > 0 && link.dataset.begun) link.textContent = link.dataset.begun;
  }
}

/** @type {Outcomes} */
const onThisPage = {};
for (const { dataset } of all("[data-question]")) {
  onThisPage[dataset.question ?? ""] = dataset.outcome === "right" ? "first" : "missed";
}
update(onThisPage);

for (const form of all("[data-solves]")) {
  form.addEventListener("submit", () => update({ [form.dataset.solves ?? ""]: "first" }));
}
// After Back, and after an answer in another tab.
addEventListener("pageshow", ({ persisted }) => persisted && update({}));
document.addEventListener("visibilitychange", () => document.hidden || update({}));
