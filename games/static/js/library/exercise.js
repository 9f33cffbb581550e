// A question that asks for a play. The server judges the answer: this only fills in the field.

import { Board } from "../board.js";
import { PlayInput } from "../input/play-input.js";

/**
 * Keep the board and the typed play in step.
 * @param {HTMLInputElement} field
 * @param {string} json What the server's `posing.board_input` gives.
 */
function takePlayOnBoard(field, json) {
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

const field = document.querySelector("input[name=play]");
const json = document.getElementById("board-input")?.textContent;
if (field instanceof HTMLInputElement && json) takePlayOnBoard(field, json);
