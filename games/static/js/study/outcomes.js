// How each question stands for a learner. Giving the same answer again changes nothing.

/** @typedef {"missed" | "solved" | "first"} Outcome "first" is solved at the first try. */
/** @typedef {Record<string, Outcome>} Outcomes By the name of the question. */

/**
 * The outcomes once later ones are added. Only a new question can be solved at the first try.
 * @param {Outcomes} earlier
 * @param {Outcomes} later
 * @returns {Outcomes}
 */
export function merged(earlier, later) {
  const all = { ...later, ...earlier };
  for (const [question, outcome] of Object.entries(later)) {
    if (all[question] === "missed" && outcome !== "missed") all[question] = "solved";
  }
  return all;
}

/** @param {Outcome | undefined} outcome */
export const isSolved = (outcome) => outcome === "solved" || outcome === "first";

/**
 * How many of these questions are solved, and how many were at the first try.
 * @param {Outcomes} outcomes
 * @param {string[]} questions
 */
export function tally(outcomes, questions) {
  return {
    solved: questions.filter((question) => isSolved(outcomes[question])).length,
    first: questions.filter((question) => outcomes[question] === "first").length,
  };
}
