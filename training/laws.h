/* The ordinary game, without the optional jans. tests/training holds it against the engine. */

#include <stdint.h>

/* A side's checkers in its own numbering: four bits for each of the points 1 to 24. */
typedef unsigned __int128 Checkers;

enum { TALON = 1, COIN = 12, THEIR_COIN = 13, OFF = 25, TROU = 12, GAME = 12, MOST_PLAYS = 600 };
static const int JAN_STARTS[3] = {1, 7, 19};

/* Side 0 is about to throw. */
typedef struct {
    Checkers checkers[2];
    int trous[2], points[2], bredouille[2], throws;
} State;

/* `moves` has the start and end of each die's move, or zeros for one checker with both. */
typedef struct {
    Checkers after;
    int8_t moves[4];
} Play;

typedef struct {
    int marks, gives, count;
    Play plays[MOST_PLAYS];
} Throw;

static inline Checkers one_on(int point) { return point < OFF ? (Checkers)1 << 4 * point : 0; }
static inline int count_on(Checkers side, int point) { return point < 1 ? 0 : side >> 4 * point & 15; }
static inline Checkers moved(Checkers side, int start, int end) { return side - one_on(start) + one_on(end); }
static inline int rearmost(Checkers side) {
    uint64_t low = side;
    return (low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(side >> 64)) / 4;
}

static inline int lacking(Checkers side, int jan) {
    int missing = 0;
    for (int point = jan; point < jan + 6; point++) {
        int count = count_on(side, point);
        missing += count < 2 ? 2 - count : 0;
    }
    return missing;
}

static inline int can_still_fill(Checkers side, int jan) {
    int behind = 0;
    for (int point = 1; point < jan + 6; point++) {
        behind += count_on(side, point);
        if (behind < 2 * (point - jan + 1)) return 0;
    }
    return 1;
}

/* A bit for each point, in my numbering, on which I may rest but not stop. */
static inline uint32_t forbidden_points(Checkers theirs) {
    return 1u << THEIR_COIN | (can_still_fill(theirs, 1) ? 63u << 19 : 0) | (can_still_fill(theirs, 7) ? 63u << 13 : 0);
}

static inline int two_could_reach(Checkers mine, int high, int low, int point, int coin_keeps) {
    int far = point - high, near = point - low, needed = far == near ? 2 : 1;
    return count_on(mine, far) >= needed && count_on(mine, near) >= needed + (near == COIN ? coin_keeps : 0);
}

/* Where a die takes the checker on `start`, or 0. `held` has a bit for each opposing point. */
static inline int step(Checkers mine, uint32_t held, int start, int die) {
    int end = start + die;
    if (end < OFF) return held >> end & 1 ? 0 : end;
    return rearmost(mine) >= 19 && (end == OFF || start == rearmost(mine)) ? OFF : 0;
}

#define EACH_POINT(point, side) \
    for (Checkers rest = side; rest; rest &= ~(15 * one_on(rearmost(rest)))) \
        for (int point = rearmost(rest), once = 1; once; once = 0)

static inline void add_play(Throw *throw, Checkers after, int a, int b, int c, int d) {
    throw->plays[throw->count++] = (Play){after, {a, b, c, d}};
}

/* Every spelling of the plays that use the most dice. Returns how many they use. */
static int fullest_plays(Checkers mine, Checkers theirs, int high, int low, Throw *throw) {
    uint32_t held = 0, forbidden = forbidden_points(theirs);
    EACH_POINT(point, theirs) held |= 1u << (OFF - point);
    throw->count = 0;
    for (int order = 0; order < (high == low ? 1 : 2); order++) {
        EACH_POINT(first, mine) {
            int rest_on = step(mine, held, first, order ? low : high);
            if (!rest_on) continue;
            Checkers between = moved(mine, first, rest_on);
            if (!between) add_play(throw, 0, first, OFF, 0, 0);
            EACH_POINT(second, between) {
                int end = step(between, held, second, order ? high : low);
                Checkers after = moved(between, second, end);
                if (!end || forbidden >> end & 1 || count_on(after, COIN) == 1) continue;
                if (!(forbidden >> rest_on & 1) && count_on(mine, second)) add_play(throw, after, first, rest_on, second, end);
                else if (second == rest_on) add_play(throw, after, 0, 0, 0, 0);
            }
        }
    }
    if (!count_on(mine, COIN) && !(held >> COIN & 3) && two_could_reach(mine, high, low, THEIR_COIN, 0) &&
        !two_could_reach(mine, high, low, COIN, 0))
        add_play(throw, moved(moved(mine, THEIR_COIN - high, COIN), THEIR_COIN - low, COIN), 0, 0, 0, 0);
    if (throw->count) return 2;
    for (int order = 0; order < 2 && !throw->count; order++) {
        EACH_POINT(start, mine) {
            int end = step(mine, held, start, order ? low : high);
            if (end && !(forbidden >> end & 1) && count_on(moved(mine, start, end), COIN) != 1)
                add_play(throw, moved(mine, start, end), start, end, 0, 0);
        }
    }
    if (throw->count) return 1;
    add_play(throw, mine, 0, 0, 0, 0);
    return 0;
}

/* Keep the plays that bear off the last checker (jan 0) or end with a full jan, if any does. */
static int obey(Throw *throw, int jan) {
    int kept = 0;
    for (int n = 0; n < throw->count; n++) {
        Play play = throw->plays[n];
        if (jan ? !lacking(play.after, jan) : !play.after) throw->plays[kept++] = play;
    }
    if (kept) throw->count = kept;
    return kept;
}

static int ways_of_filling(Checkers mine, int jan, int high, int low, const Throw *throw) {
    int gap = jan, ways = 0, reaches[3] = {high + low, high, low};
    while (count_on(mine, gap) >= 2) gap++;
    for (int way = 0; way < (high == low ? 2 : 3); way++) {
        int start = gap - reaches[way], played = 0;
        if (count_on(mine, start) <= (start >= jan ? 2 : 0)) continue;
        for (int n = 0; n < throw->count && !played; n++) {
            const int8_t *m = throw->plays[n].moves;
            played = way ? (m[0] == start && m[1] == gap) || (m[2] == start && m[3] == gap)
                         : throw->plays[n].after == moved(mine, start, gap);
        }
        ways += played;
    }
    return ways;
}

static void score_hits(Checkers mine, Checkers theirs, int high, int low, Throw *throw) {
    EACH_POINT(point, theirs) {
        if (count_on(theirs, point) != 1) continue;
        int target = OFF - point, start = target - high - low;
        int price = (target >= 7 && target <= 18 ? 2 : 4) + (high == low ? 2 : 0);
        int ways = !!count_on(mine, target - high) + (high != low && count_on(mine, target - low));
        int by_sum = !!count_on(mine, start);
        ways += by_sum && (count_on(theirs, OFF - start - high) < 2 || count_on(theirs, OFF - start - low) < 2);
        throw->marks += ways * price;
        if (!ways && by_sum) throw->gives += price;
    }
}

static void score_early_jans(const State *state, int high, int low, Throw *throw) {
    Checkers mine = state->checkers[0], theirs = state->checkers[1];
    int price = high == low ? 6 : 4, lone = 0, opposed = 0, two = count_on(mine, COIN) == 2 && low == 1;
    if (state->throws / 2 == 2 && high != low && count_on(mine, TALON) >= 2 && !count_on(mine, TALON + high) && !count_on(mine, TALON + low)) {
        for (int point = 2; point < 8; point++) lone += count_on(mine, point) == 1, opposed += count_on(theirs, OFF - point);
        if (lone == 4 && !opposed) throw->marks += price;
    }
    if (count_on(mine, TALON) != 13) return;
    for (int order = 0; order < 2; order++) {
        int one = COIN - (order ? low : high), other = THEIR_COIN - (order ? high : low);
        two |= count_on(mine, one) && count_on(mine, other) > (one == other);
    }
    if (two) *(count_on(theirs, COIN) ? &throw->gives : &throw->marks) += price;
}

/* What a throw scores, and one play for each position that it may lead to. */
static void judge(const State *state, int high, int low, Throw *throw) {
    Checkers mine = state->checkers[0], theirs = state->checkers[1];
    int price = high == low ? 6 : 4, dice_played = fullest_plays(mine, theirs, high, low, throw);
    throw->marks = obey(throw, 0) ? price : 0;
    throw->gives = 2 * (2 - dice_played);
    for (int n = 0; n < 3; n++) {
        int jan = JAN_STARTS[n], missing = lacking(mine, jan);
        if (missing <= 2 && obey(throw, jan)) throw->marks += price * (missing == 1 ? ways_of_filling(mine, jan, high, low, throw) : 1);
    }
    score_hits(mine, theirs, high, low, throw);
    score_early_jans(state, high, low, throw);
    if (count_on(mine, COIN) >= 2 && !count_on(theirs, COIN) && two_could_reach(mine, high, low, THEIR_COIN, 2)) throw->marks += price;
    int distinct = 0;
    for (int n = 0; n < throw->count; n++) {
        int seen = 0;
        while (seen < distinct && throw->plays[seen].after != throw->plays[n].after) seen++;
        if (seen == distinct) throw->plays[distinct++] = throw->plays[n];
    }
    throw->count = distinct;
}

/* Mark and peg. Returns whether a trou was completed. */
static inline int mark(State *state, int side, int points) {
    if (!points) return 0;
    int bredouille = state->bredouille[side] || !state->points[side], twelves = (state->points[side] + points) / TROU;
    state->points[side] = (state->points[side] + points) % TROU;
    state->bredouille[side] = twelves ? state->points[side] > 0 : bredouille;
    state->bredouille[!side] = 0;
    if (twelves) state->points[!side] = 0, state->trous[side] += 2 * twelves - !bredouille;
    return twelves > 0;
}

static inline State at_talons(State state) {
    state.checkers[0] = state.checkers[1] = 15 * one_on(TALON);
    state.throws = 0;
    return state;
}

static inline State after_leaving(const State *state) {
    return at_talons((State){.trous = {state->trous[0], state->trous[1]}});
}

static inline State passed(const State *s, Checkers played) {
    return (State){{s->checkers[1], played}, {s->trous[1], s->trous[0]}, {s->points[1], s->points[0]},
                   {s->bredouille[1], s->bredouille[0]}, s->throws + 1};
}
