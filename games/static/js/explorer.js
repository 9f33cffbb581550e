import { Board } from "./board.js";
import { setUp } from "./setup.js";

const board = new Board(document.querySelector("svg.board"));
const form = document.getElementById("explore");

board.show(JSON.parse(document.getElementById("scene").textContent));
setUp(board, document.querySelector("[data-setup]"), (text) => {
  form.position.value = text;
  // What is shown belongs to the old position.
  document.querySelector(".explorer").classList.add("changed");
});
