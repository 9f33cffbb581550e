// Keeps one page in step with its game, and sends the player's actions. It knows no law.

import { Refusal } from "./connection.js";

/**
 * @typedef {object} Picture
 * @property {{ board: string, marks: string }} scene
 * @property {[number, number, boolean][]} score
 * @property {string} words
 * @property {string} account
 */
/**
 * As `PageState` in games/live/panel.py.
 * @typedef {object} State
 * @property {number} version
 * @property {string} step
 * @property {string} title
 * @property {Record<string, string>} names
 * @property {Picture} picture
 * @property {{ labels: Record<string, string>, plays: DrawnPlay[] } | null} choices
 * @property {string} panel
 * @property {string} tools
 * @property {number} first_row
 * @property {string} rows
 * @property {number} take_backs
 * @property {boolean} finished
 * @property {boolean} reviewable
 * @property {string} replay
 * @property {string} rematch
 */
/** @typedef {import("../input/moves.js").Play & { marks: string }} DrawnPlay */

export class Session {
  /**
   * @param {Pick<import("./connection.js").Connection, "ask">} connection
   * @param {string} address The game's page.
   * @param {State} state
   * @param {(state: State, previous: State) => void} onChange
   */
  constructor(connection, address, state, onChange) {
    this.connection = connection;
    this.address = address;
    this.state = state;
    this.onChange = onChange;
    // How many turns the page lists. The page keeps this up to date.
    this.rows = 0;
  }

  /**
   * Fetch the state, after doing the action in `fields` if there is one.
   * @param {Record<string, string>} [fields]
   */
  async exchange(fields) {
    /** @type {State} */
    let state = await this.connection.ask(`${this.address}state/?rows=${this.rows}`, fields);
    const rowsMayDiffer = state.take_backs !== this.state.take_backs || state.first_row > this.rows;
    if (state.first_row && rowsMayDiffer)
      state = await this.connection.ask(`${this.address}state/`);
    // A slow answer may arrive after a newer one.
    if (state.version < this.state.version) return;
    const previous = this.state;
    this.state = state;
    this.onChange(state, previous);
  }

  /**
   * Do an action once. Throws a Refusal, unless the game has only moved on.
   *
   * The version may be old because this action already arrived, or because another tab acted.
   * Then the action is dropped. If the same decision is still awaited, it is sent again.
   * @param {string} action
   * @param {string} value
   */
  async act(action, value) {
    const { step } = this.state;
    for (;;) {
      const { version } = this.state;
      try {
        return await this.exchange({ action, value, version: String(version) });
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 409)) throw error;
      }
      await this.exchange();
      const isAnswer = action === "accept" || action === "decline";
      if (isAnswer || this.state.step !== step || this.state.version === version) return;
    }
  }
}
