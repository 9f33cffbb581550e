// Which exercises this reader has solved. His browser remembers them, so he needs no account.

/**
 * What is kept under a name, or "" if the browser allows no storage.
 * @param {string} name
 */
export function recall(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // Without storage the exercises still work, and only the ticks are lost.
  }
}

const SOLVED = "solved-exercises";
const solved = () => new Set(recall(SOLVED).split(" ").filter(Boolean));

/** @param {string} game The game's number. */
export function markSolved(game) {
  remember(SOLVED, [...solved().add(game)].join(" "));
}

/** Show each tick whose game was solved, now and after Back or a change in another tab. */
export function showSolved() {
  const show = () => {
    const games = solved();
    for (const tick of document.querySelectorAll("[data-solved]")) {
      tick.toggleAttribute("hidden", !games.has(tick.getAttribute("data-solved") ?? ""));
    }
  };
  show();
  addEventListener("pageshow", show);
  addEventListener("storage", show);
}
