// What any page may have: progress that refreshes itself, copy buttons, confirmations.

/** Refresh the live block until the server no longer sends one, then show the finished page. */
async function follow(block, pause = 300) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  try {
    const response = await fetch(location.href);
    if (response.status < 500) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = page.querySelector("[data-live]");
      if (!fresh) return location.reload();
      if (fresh.innerHTML !== block.innerHTML) block.replaceChildren(...fresh.childNodes);
    }
  } catch {
    // The server may be restarting.
  }
  follow(block, Math.min(pause * 1.3, 2000));
}

document.querySelectorAll("[data-live]").forEach((block) => follow(block));

document.addEventListener("click", async (event) => {
  const { copy, done, confirm: question } = event.target.closest("button")?.dataset ?? {};
  if (question && !confirm(question)) event.preventDefault();
  if (copy) {
    const source = document.getElementById(copy);
    getSelection().selectAllChildren(source);
    const copied = await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false);
    if (copied) event.target.textContent = done;
  }
});

// An open menu closes on Escape, or on a click outside it.
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(target);
});
document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector("details.menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Keep empty filters out of the address.
for (const form of document.querySelectorAll("form.search")) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}

// A change among these fields presses the button that `data-submits` names.
for (const fields of document.querySelectorAll("[data-submits]")) {
  const form = fields.closest("form");
  fields.addEventListener("change", () => form.requestSubmit(form.querySelector(`[value="${fields.dataset.submits}"]`)));
}
