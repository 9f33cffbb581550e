// Joins the draft with a newer version of its game, and asks about what both have changed.

/**
 * @typedef {{ key: string, title: string, mine: string, theirs: string }} Question
 * @typedef {{ revision: number, notice: string, questions: Question[] }} Asked
 * @typedef {{ answers?: Record<string, FormDataEntryValue>, revision?: number }} Answers
 */

const panel = /** @type {HTMLFormElement} */ (document.getElementById("conflict"));
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("merge-question"));

/**
 * @param {ParentNode} parent
 * @param {string} name
 */
const part = (parent, name) =>
  /** @type {HTMLElement} */ (parent.querySelector(`[data-part="${name}"]`));

export class MergePanel {
  /** @param {(answers: Answers, thenPublish: boolean) => void} onSubmit */
  constructor(onSubmit) {
    /** @type {number | undefined} */
    this.revision = undefined;
    this.thenPublish = false;
    panel.addEventListener("submit", (event) => {
      event.preventDefault();
      const answers = Object.fromEntries(new FormData(panel));
      onSubmit({ answers, revision: this.revision }, this.thenPublish);
    });
  }

  /**
   * Show the questions, and bring them into view.
   * @param {Asked} asked
   * @param {boolean} thenPublish Whether the user was publishing.
   */
  ask({ revision, notice, questions }, thenPublish) {
    this.revision = revision;
    this.thenPublish = thenPublish;
    part(panel, "notice").textContent = notice;
    part(panel, "questions").replaceChildren(...questions.map(fieldsetOf));
    part(panel, "choose").hidden = false;
    part(panel, "merge").hidden = true;
    part(panel, "apply").hidden = thenPublish;
    part(panel, "publish").hidden = !thenPublish;
    panel.hidden = false;
    panel.scrollIntoView({ block: "start" });
    panel.focus({ preventScroll: true });
  }

  close() {
    part(panel, "questions").replaceChildren();
    panel.hidden = true;
  }
}

/** @param {Question} question */
function fieldsetOf(question) {
  const fieldset = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  part(fieldset, "title").textContent = question.title;
  for (const who of /** @type {const} */ (["mine", "theirs"])) {
    // The template already says what an empty version means.
    if (question[who]) part(fieldset, who).textContent = question[who];
  }
  for (const radio of fieldset.querySelectorAll("input")) radio.name = question.key;
  return fieldset;
}
