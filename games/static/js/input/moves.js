// The moves made so far in one play, held against the plays that the server offers.
// Points are in the thrower's own numbering. No law is known here, and no page.

/**
 * A legal play. Each of its `spellings` is an order in which a hand can make it, as "1-7 1-6".
 * @typedef {{ play: string, spellings?: string[] }} Play
 */
/** @typedef {[from: number, to: number]} Move */
/**
 * The name of each point in the spellings. Point 25 is off the board.
 * @typedef {Record<string, string>} Labels
 */

export class Moves {
  /**
   * @param {Play[]} plays
   * @param {Labels} labels
   */
  constructor(plays, labels) {
    this.labels = labels;
    /** @type {Move[]} */
    this.made = [];
    this.ways = plays.flatMap((play) =>
      (play.spellings ?? []).map((spelling) => ({ play, moves: this.read(spelling) })),
    );
  }

  /**
   * The moves that a text begins with, up to the first word that is not a move.
   * @param {string} text
   * @returns {Move[]}
   */
  read(text) {
    const names = Object.entries(this.labels);
    /** @type {Move[]} */
    const moves = [];
    for (const word of text.trim().toLowerCase().split(/\s+/)) {
      const [from, to] = word
        .split("-")
        .map((name) => Number(names.find(([, label]) => label.toLowerCase() === name)?.[0]));
      if (!from || !to) break;
      moves.push([from, to]);
    }
    return moves;
  }

  /** The moves made, as a record writes them. */
  get text() {
    return this.made.map(([from, to]) => `${this.labels[from]}-${this.labels[to]}`).join(" ");
  }

  /** The ways that begin with the moves made. */
  get open() {
    return this.ways.filter(({ moves }) =>
      this.made.every(([from, to], n) => moves[n]?.[0] === from && moves[n][1] === to),
    );
  }

  /** The plays that the moves made can still become. */
  get fitting() {
    return [...new Set(this.open.map(({ play }) => play))];
  }

  /**
   * The play that the moves made amount to, once no further move could make it another.
   * @returns {Play | undefined}
   */
  get settled() {
    const { open, made } = this;
    const whole = open.find(({ moves }) => moves.length === made.length)?.play;
    return open.every(({ play }) => play === whole) ? whole : undefined;
  }

  /** The points from which a checker may move next, in order. */
  starts() {
    return inOrder(this.next().map(([from]) => from));
  }

  /**
   * The points to which the checker on `start` may move next, in order.
   * @param {number} start
   */
  ends(start) {
    return inOrder(this.next().flatMap(([from, to]) => (from === start ? [to] : [])));
  }

  next() {
    return this.open.flatMap(({ moves }) => moves.slice(this.made.length, this.made.length + 1));
  }
}

/** @param {number[]} points */
function inOrder(points) {
  return [...new Set(points)].sort((one, other) => one - other);
}
