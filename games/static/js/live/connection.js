// Talks to the server about one game, and outlasts a lost connection.
// Sending an action twice is harmless, since each names the version that it answers.

export const RETRY_MILLISECONDS = 1500;
const PATIENCE_MILLISECONDS = 15000;

/** The server understood, and said no. The message is for the player. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @typedef {object} Surroundings
 * @property {(url: string, options: RequestInit) => Promise<Response>} fetch
 * @property {() => Promise<unknown>} pause Waits before another attempt.
 * @property {() => string} csrfToken
 * @property {(lost: boolean) => void} onLink Told after each attempt whether it failed to arrive.
 */

export class Connection {
  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.surroundings = surroundings;
    this.etag = "";
  }

  /**
   * One attempt. It gives nothing if the server cannot answer just now.
   * @param {string} url
   * @param {RequestInit} options
   * @returns {Promise<{ response: Response, body: any } | undefined>}
   */
  async attempt(url, options) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
      const response = await this.surroundings.fetch(url, { ...options, signal });
      // Above 500, the server or its database is away. A 500 is a fault that would only recur.
      if (response.status <= 500) {
        const isJson = response.headers.get("Content-Type")?.includes("json");
        const body = isJson && response.status !== 304 ? await response.json() : {};
        this.surroundings.onLink(false);
        return { response, body };
      }
    } catch {
      // The link is down, or broke while the answer came.
    }
    this.surroundings.onLink(true);
  }

  /**
   * Ask until the server answers. With `fields` it is a POST. Throws a Refusal.
   * @param {string} url
   * @param {Record<string, string>} [fields]
   */
  async ask(url, fields) {
    for (;;) {
      const headers = { "X-CSRFToken": this.surroundings.csrfToken() };
      const options = fields ? { method: "POST", headers, body: new URLSearchParams(fields) } : {};
      const answer = await this.attempt(url, options);
      if (answer?.response.ok) return answer.body;
      if (answer) throw new Refusal(answer.response.status, answer.body.detail ?? "");
      await this.surroundings.pause();
    }
  }

  /**
   * The game as the API gives it, if it has changed since the last call. Throws a Refusal if
   * the game is gone.
   * @param {string} url
   */
  async poll(url) {
    /** @type {Record<string, string>} */
    const headers = this.etag ? { "If-None-Match": this.etag } : {};
    const answer = await this.attempt(url, { headers, cache: "no-store" });
    if (answer?.response.status === 404) throw new Refusal(404, "");
    if (answer?.response.status !== 200) return undefined;
    this.etag = answer.response.headers.get("ETag") ?? "";
    return answer.body;
  }
}

/** @param {(lost: boolean) => void} onLink */
export function connect(onLink) {
  return new Connection({
    fetch: (url, options) => fetch(url, options),
    pause: () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS)),
    csrfToken: () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
    onLink,
  });
}

/**
 * Call `task` once a second, but never while an earlier call is running. Returns how to stop.
 * @param {() => Promise<unknown>} task
 */
export function everySecond(task) {
  const ticker = new Worker(new URL("ticker.js", import.meta.url));
  let running = false;
  ticker.onmessage = () => {
    if (running) return;
    running = true;
    task().finally(() => {
      running = false;
    });
  };
  return () => ticker.terminate();
}
