// A reason lists the throws that it counts. Pressing one draws it on the page's own board.

import { showScore } from "./board.js";

/**
 * @param {HTMLElement} container Holds the reasons, which may be replaced at any time.
 * @param {import("./board.js").Board} board
 * @param {() => void} redraw Puts the page's own position back, when a reason is closed.
 */
export function showThrows(container, board, redraw) {
  const pressed = () => container.querySelector("[data-throw][aria-current]");

  /** @param {HTMLAnchorElement} link */
  async function show(link) {
    pressed()?.removeAttribute("aria-current");
    link.setAttribute("aria-current", "true");
    const response = await fetch(`${link.href}&scene`).catch(() => null);
    const drawn = response?.ok ? await response.json() : null;
    // The reader may have pressed another throw meanwhile, or gone to another turn.
    if (pressed() !== link) return;
    link.classList.toggle("failed", !drawn);
    if (!drawn) return restore();
    board.show(drawn.scene, drawn.words);
    showScore(document, drawn.score);
    board.svg.classList.add("supposed");
    board.svg.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  function restore() {
    pressed()?.removeAttribute("aria-current");
    redraw();
  }

  container.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[data-throw]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link === pressed()) restore();
    else show(link);
  });

  /** @param {Event} event */
  function toggled({ target }) {
    if (!(target instanceof HTMLDetailsElement)) return;
    if (!target.open && target.contains(pressed())) restore();
  }
  // This event does not bubble, so it is caught on its way down.
  container.addEventListener("toggle", toggled, true);
}
