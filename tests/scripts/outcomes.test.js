import assert from "node:assert/strict";
import { test } from "node:test";
import { merged, tally } from "../../games/static/js/study/outcomes.js";

test("the same answer again changes nothing", () => {
  const once = merged({}, { 1: "first", 2: "missed" });
  assert.deepEqual(merged(once, { 1: "first", 2: "missed" }), once);
});

test("a question that was missed is solved, but not at the first try", () => {
  assert.deepEqual(merged({ 1: "missed" }, { 1: "first" }), { 1: "solved" });
});

test("a later miss takes nothing away", () => {
  assert.deepEqual(merged({ 1: "first" }, { 1: "missed" }), { 1: "first" });
});

test("a tally counts only the questions named", () => {
  const outcomes = { 1: "first", 2: "solved", 3: "missed", 4: "first" };
  assert.deepEqual(tally(outcomes, ["1", "2", "3", "5"]), { solved: 2, first: 1 });
});
