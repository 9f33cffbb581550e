// An exercise's page. The server judges the answer: this only remembers, and fills in the play.

import { markSolved, recall, remember, showSolved } from "./solved.js";

const LAST_DRILL = "last-drill";

/** The drills open where the reader left them. */
function resumeDrills() {
  const asked = new URLSearchParams(location.search).get("n");
  const last = recall(LAST_DRILL);
  if (asked) remember(LAST_DRILL, asked);
  else if (last && !location.search) location.replace(`?n=${encodeURIComponent(last)}`);
}

/**
 * Keep the board and the typed play in step.
 * @param {HTMLInputElement} field
 * @param {string} json What the server's `_board_input` gives.
 */
async function takePlayOnBoard(field, json) {
  const { Board } = await import("../board.js");
  const { PlayInput } = await import("../input/play-input.js");
  const { scene, labels, plays, free } = JSON.parse(json);
  const board = new Board(document.querySelector("svg.board"));
  const input = new PlayInput(board);

  const showTyped = () => {
    board.show(scene);
    input.start({
      side: scene.thrower,
      position: scene.board,
      labels,
      plays,
      free,
      onMoves: (text) => {
        field.value = text;
      },
      onPlay: ({ play }) => {
        field.value = play;
      },
    });
    input.showMoves(field.value);
  };
  showTyped();
  field.addEventListener("input", showTyped);
  document.querySelector("[data-clear]")?.addEventListener("click", () => {
    field.value = "";
    showTyped();
  });
}

const justSolved = document.querySelector("[data-just-solved]")?.getAttribute("data-just-solved");
if (justSolved) markSolved(justSolved);
showSolved();

if (document.querySelector("[data-drills]")) resumeDrills();

const field = document.querySelector("input[name=play]");
const json = document.getElementById("board-input")?.textContent;
if (field instanceof HTMLInputElement && json) takePlayOnBoard(field, json);
