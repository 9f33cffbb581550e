// Narrows the plays that the server offers to those that fit what has been typed.

const words = (text) => text.toLowerCase().replace("sortie", "off").match(/[a-z0-9']+/g) ?? [];

/** Two digits for the dice, then the play. */
export function splitEntry(text) {
  const [, one, other, play] = text.match(/^\s*(\d)[-\s]?(\d)[\s:]*(.*)$/) ?? [];
  return one ? { dice: `${one}-${other}`, play: play.trim() } : null;
}

/** Dashes and spaces may be left out, but those that are typed must fall between points. */
function fit(typed, spelling) {
  const [mine, full] = [words(typed), words(spelling)];
  const ends = (parts) => parts.map((_, n) => parts.slice(0, n + 1).join("").length);
  if (!full.join("").startsWith(mine.join(""))) return null;
  if (!ends(mine).slice(0, -1).every((end) => ends(full).includes(end))) return null;
  return mine.join("") === full.join("") ? "whole" : "begun";
}

/** The choices, the best first. Each has a `play` and a `label`, and may have `marks`. */
export function choicesFor(offer, typed, said) {
  if (typed === "?") return [{ play: "?", label: `? ${said.omitted}` }];
  const end = { play: "end", label: said.end, spellings: ["end", "fin"] };
  const leaves = { play: "leaves", label: `0 ${said.leaves}`, spellings: ["0", "leaves", "s'en va"] };
  const plays = offer.plays.map((play) => ({ ...play, label: play.play }));
  const all = [offer.wins && end, ...plays, offer.may_leave && leaves, !offer.wins && typed.length > 2 && end];
  const fitting = all.filter(Boolean).flatMap((choice) => {
    const fits = choice.spellings.map((spelling) => fit(typed, spelling));
    return fits.some(Boolean) ? { ...choice, whole: fits.includes("whole") } : [];
  });
  fitting.sort((a, b) => b.whole - a.whole);
  if (fitting[0]?.whole || !(/\w\W+\w/.test(typed) || /^[a-z]{3}/i.test(typed))) return fitting;
  return [
    ...fitting,
    { play: typed, label: `${typed} · ${said.asTyped}` },
    { play: typed, label: `${typed} · ${said.fausseCase}`, fausseCase: true },
  ];
}
