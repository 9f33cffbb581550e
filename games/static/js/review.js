// The evaluator's opinion, which the reader may turn off. It is asked for, and then waited for.

const LONGEST_PAUSE = 10000;

export const wantsOpinion = () => localStorage.getItem("evaluator") !== "off";
export const setOpinion = (wanted) => localStorage.setItem("evaluator", wanted ? "on" : "off");

export class Review {
  constructor(root, scenes, changed) {
    Object.assign(this, { root, changed, steps: null, loading: null });
    this.panel = root.querySelector("[data-review]");
    this.address = this.panel && this.panel.dataset.review + new URL(scenes, location.href).search;
  }

  start() {
    if (this.panel) this.show(wantsOpinion());
  }

  toggle() {
    if (!this.panel) return;
    setOpinion(!this.on);
    this.show(!this.on);
  }

  of(step) {
    return this.on ? this.steps?.[step] : null;
  }

  show(on) {
    this.on = on;
    this.panel.hidden = !on;
    this.root.classList.toggle("with-opinion", on);
    this.root.querySelector("[data-go=opinion]").setAttribute("aria-pressed", on);
    if (on) this.loading ??= this.load();
    this.changed();
  }

  async load() {
    for (let pause = 400; ; pause = Math.min(pause * 1.4, LONGEST_PAUSE)) {
      const response = await fetch(this.address, { method: "POST" }).catch(() => null);
      if (response?.status === 200) return this.take(await response.json());
      if (response?.status === 404) return this.panel.replaceChildren();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  take({ summary = "", steps = [] }) {
    this.steps = steps;
    this.panel.innerHTML = summary;
    steps.forEach((step, n) => {
      const play = this.root.querySelector(`.turns [data-branch=""][data-step="${n}"] .play`);
      if (step?.grade) play.append(" ", Object.assign(document.createElement("b"), { className: "grade", textContent: step.grade }));
    });
    this.changed();
  }
}
