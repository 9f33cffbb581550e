import { Board } from "./board.js";
import { setUp } from "./setup.js";

const board = new Board(document.querySelector("svg.board"));
const form = document.getElementById("explore");

board.show(JSON.parse(document.getElementById("scene").textContent));
setUp(board, document.querySelector("[data-setup]"), (text) => {
  form.position.value = text;
  // What is shown belongs to the old position.
  document.querySelector(".explorer").classList.add("changed");
  follow();
});

/** Point the links that are about the position at the one that the form now holds. */
function follow() {
  for (const link of document.querySelectorAll("[data-follows]")) {
    const address = new URL(link.href);
    for (const name of ["position", "side", "numbering"]) address.searchParams.set(name, form[name].value);
    link.href = address;
  }
}
form.addEventListener("input", follow);

// Choosing a play loads the next position, which opens as far down the page as this one was.
const SCROLL = "explorer-scroll";
document.querySelector("[data-plays]")?.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link && !link.hash) sessionStorage.setItem(SCROLL, JSON.stringify([link.href, scrollY]));
});
const [chosen, top] = JSON.parse(sessionStorage.getItem(SCROLL)) ?? [];
sessionStorage.removeItem(SCROLL);
if (chosen === location.href) scrollTo({ top });
