// The preview of an import shows the effect of each choice in place, so the scroll and the focus stay.

const form = /** @type {HTMLFormElement} */ (document.getElementById("preview"));
const files = /** @type {HTMLElement} */ (document.getElementById("preview-files"));
const failure = /** @type {HTMLElement} */ (document.getElementById("preview-failed"));

// Requests go one after another, so the server always ends on the last choice.
let queue = Promise.resolve();
let changes = 0;

form.addEventListener("change", () => {
  changes += 1;
  const change = changes;
  queue = queue.then(() => (change === changes ? refresh(change) : undefined));
});

/**
 * Send the choices, and show the files as they now read unless a later choice has been made.
 * @param {number} change
 */
async function refresh(change) {
  const body = new FormData(form);
  body.set("action", "look");
  files.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(location.href, { method: "POST", body });
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById(files.id);
    // The import was added or cancelled in another tab, or the sign-in has expired.
    if (!fresh) return location.reload();
    if (change === changes) show(fresh);
    failure.hidden = true;
  } catch {
    failure.hidden = false;
  } finally {
    files.removeAttribute("aria-busy");
  }
}

/**
 * Replace the files. The control that has the focus stays where it is on the screen.
 * @param {HTMLElement} fresh
 */
function show(fresh) {
  const focused = document.activeElement?.id ?? "";
  const top = document.getElementById(focused)?.getBoundingClientRect().top;
  for (const choices of files.querySelectorAll("details.choices[open]")) {
    fresh.querySelector(`#${choices.id}`)?.setAttribute("open", "");
  }
  // A shorter page would pull the scroll up.
  files.style.minHeight = `${files.offsetHeight}px`;
  files.replaceChildren(...fresh.childNodes);
  const control = document.getElementById(focused);
  if (control && top !== undefined) {
    control.focus({ preventScroll: true });
    scrollBy(0, control.getBoundingClientRect().top - top);
  }
}
