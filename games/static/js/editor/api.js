// Requests to the API.

/** `status` is 0 when the server could not be reached. */
export class Failure extends Error {
  constructor(status, answer = {}) {
    super(Object.values(answer).flatMap((v) => (typeof v === "string" ? v : Object.values(v))).join(" "));
    Object.assign(this, { status, fields: Object.keys(answer) });
  }

  /** Nothing is wrong with what was asked, so asking again may work. */
  get passing() {
    return [0, 429].includes(this.status) || this.status > 500;
  }
}

export async function call(method, path, data) {
  // Read each time, since signing in again in another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  let response, answer;
  try {
    response = await fetch(`/api/v1/${path}`, { method, headers, body: JSON.stringify(data) });
    answer = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Failure(0);
  }
  if (!response.ok) throw new Failure(response.status, answer);
  return answer;
}
