// Beside a recorded game: trying other plays and dice, and guessing its own.

import { byId, filled, percent, remembered } from "./table.js";

export function tryOut(table, { text: start, first, book: [book], words: said }) {
  // The line outlasts a reload, in this tab.
  const texts = history.state?.texts?.[0] === start ? history.state.texts : [start];
  const keep = byId("keep");

  async function go(dice) {
    const text = texts.at(-1);
    if (keep) [keep.text.value, keep.querySelector("button").disabled] = [text, texts.length < 2];
    byId("undo").disabled = texts.length < 2;
    if (!dice) {
      table.say(said.throwDice);
      return go(await table.dice());
    }
    const view = await table.ask({ text, first, dice });
    table.show(view);
    byId("prompt").textContent = view.prompt;
    table.say(said.choose);
    const chosen = await Promise.race([table.play(view, { ranked: true }).then((play) => ({ play })), table.dice({ other: true })]);
    if (!chosen.play) return go(chosen);
    const asRecorded = text === start && [dice, [...dice].reverse().join("")].includes(book?.dice);
    const after = await table.ask({ text, first, dice, ...chosen, beside: asRecorded ? book.play : "best" });
    texts.push(after.text);
    return rest(after);
  }

  function rest(view) {
    history.replaceState({ texts }, "");
    offerToPlayOn(view);
    table.show(view, { opinion: true });
    byId("prompt").textContent = view.prompt;
    byId("replies").innerHTML = view.replies ?? "";
    if (view.over && keep) [keep.text.value, keep.querySelector("button").disabled] = [view.text, false];
    if (view.over) byId("undo").disabled = texts.length < 2;
    else go(texts.length === 1 && book?.dice);
  }

  /** The link carries the turns that were tried. The server works out whose side is whose. */
  function offerToPlayOn({ text, over }) {
    const link = byId("play-on");
    if (!link) return;
    const address = new URL(link.href);
    const tried = text.trim().split("\n").slice(1 - texts.length);
    address.searchParams.set("tried", texts.length > 1 ? tried.join("\n") : "");
    Object.assign(link, { href: address, hidden: over });
  }

  const begin = async () => rest(await table.ask({ text: texts.at(-1), first }));
  byId("undo").onclick = () => {
    table.abandon();
    texts.pop();
    begin();
  };
  begin();
}

export function guess(table, { text: start, first, book, key, words: said }) {
  const fresh = () => ({ at: 0, count: 0, same: 0, mine: 0, theirs: 0 });
  const saved = remembered.get(key);
  let score = saved && saved.at < book.length ? saved : fresh();

  async function go() {
    for (; score.at < book.length; score.at += 1) {
      remembered.set(key, score);
      const { dice, side, play: recorded } = book[score.at];
      if (![side, ""].includes(byId("side")?.value ?? "")) continue;
      const text = start + book.slice(0, score.at).map(({ line }) => `${line}\n`).join("");
      const view = await table.ask({ text, first, dice });
      const alone = book.length === 1;
      if (!alone && (view.offer.plays.length < 2 || recorded === "end")) continue;
      byId("prompt").textContent = view.prompt;
      byId("replies").replaceChildren();
      let counted = "";
      if (alone) {
        table.show(view, { secret: true });
        counted = (await table.count(said.marks)) === view.offer.marks ? said.right : filled(said.wrong, { points: view.offer.marks });
      }
      table.show(view);
      table.say(`${counted} ${said.choose}`);
      const play = await table.play(view);
      const beside = recorded === "end" ? "best" : recorded;
      const after = await table.ask({ text, first, dice, play, beside });
      const theirs = after.same || recorded === "end" ? after : await table.ask({ text, first, dice, play: recorded });
      const { count, same, mine } = score;
      Object.assign(score, { count: count + 1, same: same + after.same, mine: mine + (after.row?.loss ?? 0), theirs: score.theirs + (theirs.row?.loss ?? 0) });
      remembered.set(key, { ...score, at: score.at + 1 });
      table.show(after, { opinion: true });
      byId("replies").innerHTML = after.replies;
      if (recorded !== "end") {
        table.say(after.same ? said.asBook : said.notBook);
        if (!alone) byId("tally").textContent = filled(said.tally, { ...score, mine: percent(score.mine / score.count), theirs: percent(score.theirs / score.count) });
      }
      if (alone) return;
      await table.next();
    }
    table.say(said.finished);
  }

  function again(from) {
    table.abandon();
    score = from;
    go();
  }
  byId("restart")?.addEventListener("click", () => again(fresh()));
  byId("side")?.addEventListener("change", () => again(remembered.get(key)));
  go();
}
