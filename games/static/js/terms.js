// A link to a term of the glossary opens its entry in a dialog, over the page being read.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("[data-term-dialog]"));
const glossary = dialog.dataset.termDialog;

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (dialog.querySelector(`[data-${name}]`));

let latestAnchor = "";

/**
 * The entry's HTML, or null if the server did not give it.
 * @param {string} anchor
 * @returns {Promise<string | null>}
 */
async function fetchEntry(anchor) {
  try {
    const response = await fetch(`${glossary}${anchor}/`);
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/** @param {string} anchor */
async function showEntry(anchor) {
  latestAnchor = anchor;
  part("entry").replaceChildren();
  part("waiting").hidden = false;
  part("failed").hidden = true;
  part("whole").setAttribute("href", `${glossary}#${anchor}`);
  if (!dialog.open) dialog.showModal();
  const html = await fetchEntry(anchor);
  if (anchor !== latestAnchor) return;
  part("waiting").hidden = true;
  part("failed").hidden = html !== null;
  part("entry").innerHTML = html ?? "";
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target === dialog) return dialog.close();
  const link = target.closest(`a[href^="${glossary}#"]:not([data-whole])`);
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || wantsNewTab || location.pathname === glossary) return;
  event.preventDefault();
  showEntry(link.hash.slice(1));
});

// An entry may hold a board, which the page's own scripts must not take for theirs.
dialog.addEventListener("close", () => {
  latestAnchor = "";
  part("entry").replaceChildren();
});
