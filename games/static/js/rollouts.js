// Asks for a turn to be played out, and follows the work for as long as that turn is shown.

const POLL_MILLISECONDS = 1000;

/**
 * @param {HTMLElement} account Holds the turn that is shown, and so at most one rollout.
 * @param {{ token: string, keepRollout: (address: string, html: string) => void }} review
 */
export function followRollouts(account, review) {
  const shown = () => /** @type {HTMLElement | null} */ (account.querySelector("[data-rollout]"));
  let isAsking = false;

  /** @param {"GET" | "POST"} method */
  async function ask(method) {
    const address = shown()?.dataset.rollout;
    if (!address || isAsking) return;
    isAsking = true;
    const headers = { Accept: "application/json", "X-CSRFToken": review.token };
    const response = await fetch(address, { method, headers }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    isAsking = false;
    if (answer?.html) review.keepRollout(address, answer.html);

    const panel = shown();
    if (panel?.dataset.rollout !== address) return;
    if (answer?.html) {
      if (panel.contains(document.activeElement)) account.focus({ preventScroll: true });
      panel.outerHTML = answer.html;
    } else {
      const refusal = /** @type {HTMLElement} */ (panel.querySelector("[data-refusal]"));
      refusal.textContent = answer?.detail ?? refusal.dataset.refusal;
      refusal.hidden = false;
    }
  }

  account.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest("[data-ask-rollout]")) ask("POST");
  });
  setInterval(() => shown()?.hasAttribute("data-running") && ask("GET"), POLL_MILLISECONDS);
}
