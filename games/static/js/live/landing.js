// Above the replay of a game that has just ended: offer a rematch, or hear of the other's offer.

import { connect, everySecond } from "./connection.js";

const notice = /** @type {HTMLElement} */ (document.getElementById("landing"));
const link = /** @type {HTMLAnchorElement} */ (notice.querySelector("a"));
const { poll = "", otherSide } = notice.dataset;
const connection = connect(() => {});

link.addEventListener("click", async (event) => {
  event.preventDefault();
  // If the offer is refused, the game's own page says why when it is made again there.
  const state = await connection.ask(`${link.href}state/`, { action: "rematch" }).catch(() => null);
  location.assign(state?.rematch || link.href);
});

const stop = everySecond(async () => {
  const game = await connection.poll(poll).catch(() => stop());
  if (!game || game.rematch_offered_by !== otherSide) return;
  notice.querySelector("[data-offered]")?.removeAttribute("hidden");
  link.textContent = link.dataset.accept ?? "";
  stop();
});
