import assert from "node:assert/strict";
import { test } from "node:test";
import { Moves } from "../../games/static/js/input/moves.js";

const LABELS = Object.fromEntries(
  Array.from({ length: 25 }, (_, n) => [n + 1, n === 24 ? "off" : String(n + 1)]),
);
const TWO = { play: "1-5 1-4", spellings: ["1-5 1-4", "1-4 1-5"] };
const ONE = { play: "1-8", spellings: ["1-8", "1-5 5-8", "1-4 4-8"] };

function after(text, plays = [TWO, ONE, { play: "leaves" }]) {
  const moves = new Moves(plays, LABELS);
  moves.made = moves.read(text);
  return moves;
}

test("a checker may go wherever some legal play takes it", () => {
  assert.deepEqual(after("").ends(1), [4, 5, 8]);
});

test("after one move, only what completes it is open", () => {
  const moves = after("1-5");
  assert.deepEqual([moves.starts(), moves.ends(1), moves.settled], [[1, 5], [4], undefined]);
});

test("a play is found in whichever order it is made", () => {
  assert.equal(after("1-4 1-5").settled, TWO);
  assert.equal(after("1-4 4-8").settled, ONE);
});

test("moves that begin no legal play fit nothing", () => {
  const moves = after("1-9");
  assert.deepEqual([moves.fitting, moves.settled], [[], undefined]);
});

test("a whole play waits while a further move could make it another", () => {
  const alone = { play: "20-off", spellings: ["20-off"] };
  const both = { play: "20-off 22-23", spellings: ["20-off 22-23"] };
  const moves = after("20-off", [alone, both]);
  assert.deepEqual([moves.fitting, moves.settled], [[alone, both], undefined]);
});

test("points are read and written by a book's own labels", () => {
  const moves = new Moves([], { 1: "T", 7: "6", 24: "T'" });
  moves.made = moves.read("t-6 6-T' and more");
  assert.equal(moves.text, "T-6 6-T'");
});
