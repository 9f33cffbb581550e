// The two offers about marks: the likely écoles of a turn, and the marks that a change has upset.

/**
 * @typedef {{ label: string, fields: object }} Ecole
 * @typedef {{ rewrites: { old: string, new: string }[], warning: string }} Upset
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} textContent
 */
const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/**
 * List the écoles as buttons. An unchanged list is left alone, so that it keeps the focus.
 * @param {Ecole[]} ecoles
 * @param {(fields: object) => void} record
 */
export function showEcoles(ecoles, record) {
  const list = byId("ecole-choices");
  const shown = JSON.stringify(ecoles);
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  const buttons = ecoles.map(({ label, fields }) => {
    const button = make("button", label);
    button.addEventListener("click", () => record(fields));
    return button;
  });
  list.replaceChildren(...buttons);
}

/**
 * Show each turn as it is and as it would be rewritten.
 * @param {Upset | null} upset
 */
export function showUpset(upset) {
  const rewrites = upset?.rewrites ?? [];
  byId("upset").hidden = !rewrites.length;
  const lines = rewrites.flatMap((each) => [make("del", each.old), make("ins", each.new)]);
  byId("rewrites").replaceChildren(...lines);
  byId("rewrite-warning").textContent = upset?.warning ?? "";
  byId("rewrite-warning").hidden = !upset?.warning;
}
