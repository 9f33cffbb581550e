// Turns clicks, drags and keys on the board into a play. Every page that takes a play uses it.
// The page must load the catalogue of translations, and css/input.css.

import { countsOf, fromWhite, OFF } from "../board.js";
import { Moves } from "./moves.js";

/** @typedef {import("./moves.js").Play} Play */
/**
 * @typedef {object} Request
 * @property {string} side The thrower.
 * @property {string} position The board's key before the play, as a scene has it.
 * @property {import("./moves.js").Labels} labels
 * @property {Play[]} plays
 * @property {(play: Play) => void} onPlay The moves amount to this play. The input has stopped.
 * @property {(text: string, fitting: Play[]) => void} [onMoves] A move was made or taken back.
 * @property {() => void} [onRefused] A move began no legal play, so its checker went back.
 * @property {boolean} [free] Accept moves that begin no legal play, as a transcriber needs.
 */

const STEPS = new Map([
  ["ArrowRight", 1],
  ["ArrowUp", 1],
  ["ArrowLeft", -1],
  ["ArrowDown", -1],
]);

export class PlayInput {
  /** @param {import("../board.js").Board} board */
  constructor(board) {
    this.board = board;
    /** @type {SVGSVGElement} */
    this.svg = board.svg;
    /** @type {Request | null} */
    this.request = null;
    this.moves = new Moves([], {});
    // The point of the checker in hand, and the point that the keys are on. Zero is none.
    this.picked = 0;
    this.cursor = 0;
    this.voice = document.createElement("p");
    this.voice.className = "unseen";
    this.voice.setAttribute("aria-live", "polite");
    this.svg.after(this.voice);
    this.svg.addEventListener("keydown", (event) => this.press(event));
    this.svg.addEventListener("focus", () => this.welcomeKeys());
  }

  /**
   * Take a play. Call this after the board shows the position.
   * @param {Request} request
   */
  start(request) {
    this.request = request;
    this.moves = new Moves(request.plays, request.labels);
    this.picked = this.cursor = 0;
    /** @param {number} point */
    const own = (point) => fromWhite(request.side, point);
    this.board.listen({
      owner: (/** @type {number} */ point) => this.grab(own(point)) && request.side,
      click: (/** @type {number} */ point) => this.choose(own(point)),
      drag: (/** @type {number} */ from, /** @type {number} */ to) => this.move(own(from), own(to)),
    });
    this.svg.setAttribute("tabindex", "0");
    this.svg.setAttribute("role", "application");
    this.svg.dataset.input = "";
    this.outline();
  }

  /** Take no more moves. The checkers stay where they are. */
  stop() {
    this.request = null;
    this.picked = this.cursor = 0;
    this.svg.onpointerdown = null;
    // It keeps any focus that it has, so that the keys are still there for the next play.
    this.svg.setAttribute("tabindex", "-1");
    this.svg.setAttribute("role", "img");
    delete this.svg.dataset.input;
    this.outline();
  }

  /**
   * Put the checkers where the moves typed in a text leave them. No callback is called.
   * @param {string} text
   */
  showMoves(text) {
    if (!this.request) return;
    this.moves.made = [];
    for (const [from, to] of this.moves.read(text)) {
      if (!this.holds(from)) break;
      this.moves.made.push([from, to]);
    }
    this.picked = 0;
    this.draw();
  }

  /** Put down the checker in hand, or else take back the last move. False if there is neither. */
  undo() {
    if (this.picked) {
      this.cursor &&= this.picked;
      this.picked = 0;
      this.outline();
      return true;
    }
    if (!this.request || !this.moves.made.pop()) return false;
    this.draw();
    this.request.onMoves?.(this.moves.text, this.moves.fitting);
    return true;
  }

  /** Each side's count on its own points, after the moves made. */
  counts() {
    const { position, side } = /** @type {Request} */ (this.request);
    const counts = countsOf(position);
    for (const [from, to] of this.moves.made) {
      counts[side][from] -= 1;
      counts[side][to] += 1;
    }
    return counts;
  }

  /** @param {number} point */
  holds(point) {
    return !!this.request && point !== OFF && this.counts()[this.request.side][point] > 0;
  }

  /**
   * The pointer is down on a point. Returns whether a checker can be dragged from it.
   * @param {number} point
   */
  grab(point) {
    this.cursor = 0;
    this.outline(this.picked || (this.holds(point) ? point : 0));
    return this.holds(point);
  }

  /**
   * A click or Enter on a point picks up a checker, or puts down the one in hand.
   * @param {number} point
   */
  choose(point) {
    const { picked } = this;
    const isOtherChecker =
      this.holds(point) && !this.request?.free && !this.moves.ends(picked).includes(point);
    if (picked === point) this.picked = 0;
    else if (picked && !isOtherChecker) return this.move(picked, point);
    else this.picked = this.holds(point) ? point : 0;
    this.outline();
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  move(from, to) {
    const { request, moves } = this;
    if (!request) return;
    const accepted = request.free || moves.ends(from).includes(to);
    if (accepted) moves.made.push([from, to]);
    this.picked = 0;
    this.draw();
    if (!accepted) return request.onRefused?.();
    const { settled } = moves;
    if (!settled) return request.onMoves?.(moves.text, moves.fitting);
    this.stop();
    request.onPlay(settled);
  }

  /** The points among which the arrow keys go. */
  stops() {
    if (this.picked) return this.moves.ends(this.picked);
    return this.moves.starts().filter((point) => this.holds(point));
  }

  welcomeKeys() {
    if (!this.request || !this.svg.matches(":focus-visible")) return;
    this.voice.textContent = gettext(
      "Choose a checker with the arrow keys, and press Enter. Choose its point in the same way. Backspace takes a move back.",
    );
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!this.request || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS.get(event.key);
    if (step) {
      const stops = this.stops();
      const at = stops.indexOf(this.cursor);
      this.cursor = stops.at(at < 0 ? 0 : (at + step) % stops.length) ?? 0;
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.cursor) this.choose(this.cursor);
    } else if (!["Backspace", "Escape"].includes(event.key) || !this.undo()) return;
    event.preventDefault();
    event.stopPropagation();
    this.tellCursor();
  }

  /** Keep the cursor on a point that can be chosen, and say which it is. */
  tellCursor() {
    if (!this.request) return;
    const stops = this.stops();
    if (!stops.includes(this.cursor)) this.cursor = stops[0] ?? 0;
    this.outline();
    if (!this.cursor) return;
    const { labels } = this.request;
    let sentence = gettext("The checker on %(point)s");
    if (this.picked) sentence = gettext("From %(from)s to %(point)s");
    if (this.cursor === OFF) sentence = gettext("Bear off from %(from)s");
    const names = { from: labels[this.picked], point: labels[this.cursor] };
    this.voice.textContent = interpolate(sentence, names, true);
  }

  draw() {
    this.board.setCheckers(this.counts());
    this.outline();
  }

  /** Show the checker in hand, the points to which one on `from` may go, and the cursor. */
  outline(from = this.picked) {
    for (const shape of this.svg.querySelectorAll(".open, .cursor, .picked")) {
      shape.classList.remove("open", "cursor", "picked");
    }
    if (!this.request) return;
    const { side } = this.request;
    /** @param {number} point */
    const shapeOf = (point) =>
      this.svg.querySelector(
        point === OFF
          ? `[data-foot][data-side="${side}"]`
          : `.point[data-point="${fromWhite(side, point)}"]`,
      );
    for (const end of this.moves.ends(from)) shapeOf(end)?.classList.add("open");
    if (this.cursor) shapeOf(this.cursor)?.classList.add("cursor");
    if (this.picked) this.board.stack(side, this.picked).pop()?.classList.add("picked");
  }
}
