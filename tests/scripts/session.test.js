import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection, Refusal } from "../../games/static/js/live/connection.js";
import { Session } from "../../games/static/js/live/session.js";

const state = (version, step, more) => ({ version, step, take_backs: 0, first_row: 0, ...more });

/** A session whose server gives these answers in turn: a state, a status, or an Error. */
function talkingTo(...answers) {
  const [sent, links] = [[], []];
  const connection = new Connection({
    async fetch(url, { body, headers }) {
      sent.push(body ? String(body) : (headers?.["If-None-Match"] ?? url));
      const answer = answers.shift();
      if (answer instanceof Error) throw answer;
      if (answer === 304) return new Response(null, { status: 304 });
      if (typeof answer === "number") return Response.json({ detail: "No." }, { status: answer });
      return Response.json(answer, { headers: { ETag: `"${answer.version}"` } });
    },
    pause: async () => {},
    csrfToken: () => "",
    onLink: (lost) => links.push(lost),
  });
  return {
    session: new Session(connection, "/", state(1, "a"), () => {}),
    connection,
    sent,
    links,
  };
}

test("a play is sent again, unchanged, until the server is reached", async () => {
  const { session, sent, links } = talkingTo(new TypeError("offline"), 503, state(2, "b"));
  await session.act("play", "1-7");
  assert.deepEqual(sent, Array(3).fill("action=play&value=1-7&version=1"));
  assert.deepEqual([links, session.state.step], [[true, true, false], "b"]);
});

test("a play whose answer was lost is not made twice", async () => {
  const { session, sent } = talkingTo(new TypeError("cut"), 409, state(2, "b"));
  await session.act("play", "1-7");
  assert.deepEqual([sent.length, session.state.version], [3, 2]);
});

test("a play is not lost to a change that leaves the same decision awaited", async () => {
  const { session, sent } = talkingTo(409, state(2, "a"), state(3, "b"));
  await session.act("play", "1-7");
  assert.equal(sent.at(-1), "action=play&value=1-7&version=2");
});

test("a refusal carries the server's sentence", async () => {
  await assert.rejects(talkingTo(400).session.act("play", "1-9"), new Refusal(400, "No."));
});

test("an answer older than the page is dropped", async () => {
  const { session } = talkingTo(state(3, "c"), state(2, "b"));
  await session.exchange();
  await session.exchange();
  assert.equal(session.state.step, "c");
});

test("after a take-back the whole list of turns is fetched again", async () => {
  const partial = state(2, "b", { take_backs: 1, first_row: 4 });
  const { session, sent } = talkingTo(partial, { ...partial, first_row: 0 });
  session.rows = 4;
  await session.exchange();
  assert.deepEqual([sent, session.state.first_row], [["/state/?rows=4", "/state/"], 0]);
});

test("polling sends the last ETag, and gives nothing while nothing changes", async () => {
  const { connection, sent } = talkingTo(state(5, "a"), 304);
  assert.equal((await connection.poll("/game")).version, 5);
  assert.equal(await connection.poll("/game"), undefined);
  assert.equal(sent.at(-1), '"5"');
});
