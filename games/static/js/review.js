// The evaluator's opinion, which the reader may turn on. It is asked for, and then waited for.

const LONGEST_PAUSE = 10000;

export const wantsOpinion = (byDefault = "on") => (localStorage.getItem("evaluator") ?? byDefault) === "on";
export const setOpinion = (wanted) => localStorage.setItem("evaluator", wanted ? "on" : "off");

export class Review {
  constructor(root, scenes, changed) {
    Object.assign(this, { root, changed, steps: null, loading: null });
    this.panel = root.querySelector("[data-review]");
    this.address = this.panel && this.panel.dataset.review + new URL(scenes, location.href).search;
  }

  start() {
    if (this.panel) this.show(wantsOpinion("off"));
  }

  toggle() {
    if (!this.panel) return;
    setOpinion(!this.on);
    this.show(!this.on);
  }

  /** The step of the costliest play or, from a graded play, of the next costliest. Shows the opinion. */
  async worstAfter(step) {
    if (!this.panel) return undefined;
    if (!this.on) this.show(true);
    await this.loading;
    const losses = this.steps.flatMap((opinion, n) => (opinion ? { n, ...opinion } : [])).sort((a, b) => b.loss - a.loss);
    const ranked = losses.filter(({ grade }, rank) => grade || !rank).map(({ n }) => n);
    this.worst = step === this.worst ? ranked[(ranked.indexOf(step) + 1) % ranked.length] : ranked[0];
    return this.worst;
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
      if (response?.status === 404) return this.take({});
      this.panel.querySelector("[data-failed]").hidden = response?.status === 202;
      this.panel.querySelector("[data-waiting]").hidden = response?.status !== 202;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  keepRollout(address, html) {
    const step = this.steps.find((each) => each?.rolloutAddress === address);
    step.rollout = html;
  }

  take({ summary = "", steps = [], token = "" }) {
    Object.assign(this, { steps, token });
    this.panel.innerHTML = summary;
    steps.forEach((step, n) => {
      const play = this.root.querySelector(`.turns [data-branch=""][data-step="${n}"] .play`);
      if (step?.grade) play.append(" ", Object.assign(document.createElement("b"), { className: "grade", textContent: step.grade }));
    });
    this.changed();
  }
}
