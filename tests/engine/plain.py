"""A slow, plain statement of the laws of movement, sharing no code with the engine.

A side is a sorted tuple of the points its checkers stand on, in the thrower's numbering.
A checker that is borne off leaves the tuple.
"""

JANS = [range(1, 7), range(7, 13), range(19, 25)]


def can_still_fill(theirs, first_point):
    his = [25 - point for point in theirs]
    return all(sum(p <= first_point + k - 1 for p in his) >= 2 * k for k in range(1, 7))


def may_stop(point, theirs):
    if point in theirs or point == 13:
        return False
    if 13 < point <= 18:
        return not can_still_fill(theirs, 7)
    if 19 <= point <= 24:
        return not can_still_fill(theirs, 1)
    return True


def shifted(mine, start, end):
    rest = list(mine)
    rest.remove(start)
    return tuple(sorted([*rest, end] if end <= 24 else rest))


def one_step(mine, theirs, start, die, resting=False):
    """The checkers after one die, and whether it was a larger number; None if not allowed."""
    end = start + die
    if end <= 24:
        allowed = end not in theirs if resting else may_stop(end, theirs)
    else:
        allowed = min(mine) >= 19 and (end == 25 or start == min(mine))
    return (shifted(mine, start, end), int(end > 25)) if allowed else None


def both_dice(mine, theirs, dice):
    for first, second in (dice, dice[::-1]):
        for start in set(mine):
            if step := one_step(mine, theirs, start, first):
                between, larger = step
                if not between:
                    yield between, larger
                for other in set(between):
                    if last := one_step(between, theirs, other, second):
                        yield last[0], larger + last[1]
            rest = start + first <= 24 and one_step(mine, theirs, start, first, resting=True)
            if rest and (last := one_step(rest[0], theirs, start + first, second)):
                yield last

    def pair_for(point):
        starts = [point - die for die in dice]
        return starts if all(mine.count(s) >= starts.count(s) for s in starts) else None

    if 12 not in mine and 13 not in theirs and not pair_for(12) and (starts := pair_for(13)):
        yield shifted(shifted(mine, starts[0], 12), starts[1], 12), 0


def one_die(mine, theirs, die):
    return filter(None, (one_step(mine, theirs, start, die) for start in set(mine)))


def is_full(mine, jan):
    return all(mine.count(point) >= 2 for point in jan)


def legal_results(mine, theirs, dice, rules=()):
    """Every position that a legal play leaves, and the number of dice that can be played."""
    stages = [
        (2, both_dice(mine, theirs, dice)),
        (1, one_die(mine, theirs, max(dice))),
        (1, one_die(mine, theirs, min(dice))),
    ]
    played, plays = 0, [(mine, 0)]
    for count, stage in stages:
        if found := [play for play in stage if play[0].count(12) != 1]:
            played, plays = count, found
            break
    if "sortie-2013" in rules:
        plays = [play for play in plays if play[1] == min(larger for _, larger in plays)]
    results = {after for after, _ in plays}
    results = {after for after in results if not after} or results
    results = {after for after in results if any(is_full(after, jan) for jan in JANS)} or results
    pile = (12,) * 15
    if "pile-de-misere" in rules and pile in results and all(max(r) <= 12 for r in results):
        results = {pile}
    return results, played
