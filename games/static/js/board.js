// Moves the pieces of the SVG that the server drew. It knows where things go, and no law.

export const OFF = 25;
export const SIDES = ["white", "black"];
const CHECKERS = 15;

/** White's number for a side's own point, or the reverse. */
export const fromWhite = (side, point) => (side === "white" || point === OFF ? point : OFF - point);

/** From a board key, each side's count on its own points 1 to 24, and off. */
export function countsOf(key) {
  const counts = Object.fromEntries(SIDES.map((side) => [side, Array(OFF + 1).fill(0)]));
  [...key].forEach((letter, index) => {
    const side = letter >= "a" ? "white" : "black";
    if (letter !== ".") counts[side][fromWhite(side, index + 1)] = letter.charCodeAt() % 32;
  });
  for (const own of Object.values(counts)) own[OFF] = CHECKERS - own.reduce((sum, n) => sum + n);
  return counts;
}

/** A position as a record writes it. */
export function positionText(counts) {
  const stacks = (own) => own.slice(0, OFF).flatMap((n, point) => (n ? `${point}:${n}` : []));
  return SIDES.map((side) => stacks(counts[side]).join(" ") || "-").join(" / ");
}

const put = (element, [x, y]) => element.setAttribute("transform", `translate(${x} ${y})`);

export class Board {
  constructor(svg) {
    this.svg = svg;
    this.feet = new Map();
    for (const { dataset } of svg.querySelectorAll("[data-foot]")) {
      this.feet.set(dataset.side ?? Number(dataset.point), dataset.foot.split(" ").map(Number));
    }
  }

  show(scene, words) {
    this.added = scene.added && countsOf(scene.added);
    this.setCheckers(countsOf(scene.board));
    this.svg.querySelectorAll(".pieces > g").forEach((piece, n) => put(piece, scene.pieces[n]));
    this.setDice(scene.dice);
    this.svg.setAttribute("class", `board ${scene.thrower}-throws`);
    this.setMarks(scene.marks);
    if (words) this.svg.setAttribute("aria-label", words);
  }

  setDice(dice) {
    this.svg.querySelectorAll(".die").forEach((die, n) => (die.dataset.face = dice[n] ?? 0));
  }

  /** `marks` is SVG made by the server, and holds no user's text. */
  setMarks(marks) {
    this.svg.querySelector(".marks").innerHTML = marks;
  }

  /** Move as few checkers as possible, so that those that were played are the ones that slide. */
  setCheckers(counts) {
    this.counts = counts;
    for (const side of SIDES) {
      const stacks = counts[side].map((_, point) => this.stack(side, point));
      const spare = stacks.flatMap((stack, point) => stack.splice(counts[side][point]));
      stacks.forEach((stack, point) => {
        while (stack.length < counts[side][point]) stack.push(this.lift(spare.shift()));
        stack.forEach((checker, index) => this.seat(checker, side, point, index, stack.length));
      });
    }
  }

  stack(side, point) {
    return [...this.svg.querySelectorAll(`.checker.${side}[data-point="${point}"]`)];
  }

  /** Draw a checker above the others. Reading its style lets it slide from where it is. */
  lift(checker) {
    checker.parentNode.append(checker);
    void getComputedStyle(checker).transform;
    return checker;
  }

  seat(checker, side, point, index, count) {
    const { radius, stackLength, uncounted } = this.svg.dataset;
    const [x, y, grows] = this.feet.get(point === OFF ? side : fromWhite(side, point));
    const spacing = Math.min(2 * radius, stackLength / Math.max(count - 1, 1));
    put(checker, [x, Math.round(y + grows * (Number(radius) + 2 + index * spacing))]);
    checker.dataset.point = point;
    checker.classList.toggle("added", point !== OFF && index < (this.added?.[side][point] ?? 0));
    checker.querySelector("text").textContent = index === count - 1 && count > uncounted ? count : "";
  }

  /** White's number for the point under the pointer, or OFF over a tray. */
  pointAt(event) {
    const [x, y] = this.locate(event);
    const distance = ([, foot]) => Math.hypot(foot[0] - x, foot[1] - y);
    const [nearest] = [...this.feet].sort((a, b) => distance(a) - distance(b))[0];
    return SIDES.includes(nearest) ? OFF : nearest;
  }

  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  /**
   * Report clicks and drags by White's numbers. `owner(point)` names the side whose checker
   * may be picked up there, if any.
   */
  listen({ owner, click, drag }) {
    this.svg.onpointerdown = (down) => {
      const from = this.pointAt(down);
      const side = owner(from);
      const checker = side && this.stack(side, fromWhite(side, from)).pop();
      const release = () => {
        this.svg.onpointermove = this.svg.onpointerup = this.svg.onpointercancel = null;
        checker?.classList?.remove("held");
        this.setCheckers(this.counts);
      };
      down.preventDefault();
      this.svg.setPointerCapture(down.pointerId);
      if (checker) this.lift(checker).classList.add("held");
      this.svg.onpointermove = (move) => checker && put(checker, this.locate(move));
      this.svg.onpointercancel = release;
      this.svg.onpointerup = (up) => {
        const to = this.pointAt(up);
        release();
        if (to === from) click(to);
        else if (checker) drag(from, to, side);
      };
    };
  }
}

/** Write trous, points and bredouille on the two plates beside a board. */
export function showScore(root, score) {
  SIDES.forEach((side, n) => {
    const plate = root.querySelector(`.plate.${side}`);
    const [trous, points, bredouille] = score[n];
    plate.querySelector("[data-trous]").textContent = trous;
    plate.querySelector("[data-points]").textContent = points;
    plate.querySelector(".bredouille").hidden = !bredouille;
  });
}
