// Setting up a position by hand. The server says whether it could occur.

import { OFF, SIDES, fromWhite, positionText } from "./board.js";

const TALON = 1;

/** Let clicks and drags rearrange the board, and pass each new position's text to `changed`. */
export function setUp(board, tools, changed) {
  const owner = (point) => point !== OFF && SIDES.find((s) => board.counts[s][fromWhite(s, point)]);

  function move(side, from, to) {
    const own = board.counts[side];
    if (!own[from] || (owner(to) && owner(to) !== side)) return;
    own[from] -= 1;
    own[fromWhite(side, to)] += 1;
    board.setCheckers(board.counts);
    changed(positionText(board.counts));
  }

  board.listen({
    owner,
    drag: (from, to, side) => move(side, fromWhite(side, from), to),
    click(point) {
      const brush = tools.querySelector(":checked").value;
      if (brush) move(brush, board.counts[brush][OFF] ? OFF : TALON, point);
      else if (owner(point)) move(owner(point), fromWhite(owner(point), point), OFF);
    },
  });
  tools.hidden = false;
}
