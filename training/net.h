/* The net and its inputs, as engine/evaluation has them. tests/training holds the two together. */

#include <math.h>
#ifdef __AVX512VPOPCNTDQ__
#include <immintrin.h>
#endif

#include "laws.h"

enum { SCORE_ROWS = 720, SHAPE_ROWS = 919, ODDS_ROWS = 999, ODDS = 16, INPUTS = 1015, WIDE = 256, NARROW = 32 };
enum { MOST_ROWS = 48 };

typedef struct {
    float first[INPUTS][WIDE], first_bias[WIDE], second[WIDE][NARROW], second_bias[NARROW], last[NARROW], table[144];
} Net;

/* The inputs that are 1, and the odds, which are fractions. */
typedef struct {
    int16_t count, trous, rows[MOST_ROWS];
    float odds[ODDS];
} Inputs;

/* The 21 throws, in lanes that are worked on together. A comparison gives -1 where it holds. */
typedef int32_t Lanes __attribute__((vector_size(64)));
static const Lanes HIGH[2] = {{6, 6, 6, 6, 6, 6, 5, 5, 5, 5, 5, 4, 4, 4, 4, 3}, {3, 3, 2, 2, 1}};
static const Lanes LOW[2] = {{6, 5, 4, 3, 2, 1, 5, 4, 3, 2, 1, 4, 3, 2, 1, 3}, {2, 1, 2, 1, 1}};
static const Lanes CHANCES[2] = {{1, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 1, 2, 2, 2, 1}, {2, 2, 1, 2, 1}};

/* A side's checkers as sets of points. `seen` are in the opponent's numbering. */
typedef struct {
    uint32_t held, spare, gaps, to_coin, two_to_coin, seen_lone, seen_closed, forbids;
    int missing, time, coin, home, rows[4];
} Shape;

static inline void shape_of(Checkers side, Shape *s) {
    int counts[OFF], pips = 0, jan = 0, kind = 0;
    *s = (Shape){.missing = 3, .coin = count_on(side, COIN), .forbids = forbidden_points(side), .home = rearmost(side) >= 19};
    for (int n = 0; n < 3; n++) {
        int missing = lacking(side, JAN_STARTS[n]);
        if (missing <= 2) jan = JAN_STARTS[n], s->missing = missing, kind = 1 + 3 * n + missing;
    }
    for (int p = 1; p < OFF; p++) counts[p] = count_on(side, p);
    for (int p = 1; p < OFF; p++) {
        int count = counts[p], inside = jan && p >= jan && p < jan + 6, free = count - (p == COIN ? 2 : 0);
        s->held |= (count > 0) << p;
        s->spare |= (count > (inside ? 2 : 0)) << p;
        s->gaps |= (inside && count < 2) << p;
        s->to_coin |= (free > 0) << p;
        s->two_to_coin |= (free > 1) << p;
        s->seen_lone |= (count == 1) << (OFF - p);
        s->seen_closed |= (count > 1) << (OFF - p);
        s->time += p < jan + 5 ? count * (jan + 5 - p) : 0;
        pips += count * (OFF - p);
    }
    s->time = jan && s->time > 30 ? s->time - 30 : 0;
    s->rows[0] = (s->forbids >> 19 & 1) + 2 * (s->forbids >> 14 & 1);
    s->rows[1] = 4 + kind;
    s->rows[2] = 14 + (s->time / 3 < 15 ? s->time / 3 : 15);
    s->rows[3] = 30 + pips / 40;
}

static inline Lanes counted(Lanes bits) {
#ifdef __AVX512VPOPCNTDQ__
    return (Lanes)_mm512_popcnt_epi32((__m512i)bits);
#else
    for (int n = 0; n < 16; n++) bits[n] = __builtin_popcount(bits[n]);
    return bits;
#endif
}

static inline Lanes priced(Lanes targets, Lanes doublet) {
    Lanes count = counted(targets);
    return 2 * (count + (count & doublet) + counted(targets & 0x1f8007e));
}

/* Nearly what the 36 throws would score, without listing their plays. */
static inline void odds_of(const Shape *me, const Shape *they, int points, int their_points, int bredouille, float *odds) {
    int32_t lone = they->seen_lone, gaps = me->gaps, near = gaps & -gaps, far = gaps == near ? near : gaps - near;
    int32_t open = 0x1fffffe & ~(lone | they->seen_closed | they->forbids), away = -!me->home;
    Lanes zero = {0}, held = zero + (int32_t)me->held, spare = zero + (int32_t)me->spare, closed = zero + (int32_t)they->seen_closed;
    Lanes one = zero + (int32_t)me->to_coin, two = zero + (int32_t)me->two_to_coin, sums[7] = {0};
    for (int n = 0; n < 2; n++) {
        Lanes h = HIGH[n], l = LOW[n], doublet = h == l, shut = closed << h & closed << l, ways = zero;
        Lanes by_high = held << h & lone, by_low = held << l & lone & ~doublet, by_sum = held << (h + l) & lone;
        Lanes hits = priced(by_high, doublet) + priced(by_low, doublet) + priced(by_sum & ~shut, doublet);
        Lanes falses = priced(by_sum & shut & ~by_high & ~by_low, doublet);
        if (me->missing == 0) ways -= me->time >= h + l;
        if (me->missing == 1) ways -= ((spare << h & gaps) != 0) + ((spare << l & gaps & ~doublet) != 0) + ((spare << (h + l) & gaps) != 0);
        if (me->missing == 2)
            ways -= (((spare << h & near) != 0) & ((spare << l & far) != 0)) | (((spare << l & near) != 0) & ((spare << h & far) != 0));
        if (me->coin >= 2 && !they->coin) ways += (one << h & ((one & ~doublet) | (two & doublet)) << l) >> THEIR_COIN & 1;
        Lanes jans = 4 * ways + (2 * ways & doublet), blocked = -(((held << h & open) == 0) + ((held << l & open) == 0)) & away;
        Lanes takes = points + hits + jans >= (int32_t)TROU, given = ~takes & (their_points + falses + 2 * blocked >= (int32_t)TROU);
        Lanes found[7] = {hits, falses, jans, -(hits + jans > 0), -takes, -given, blocked};
        for (int k = 0; k < 7; k++) sums[k] += CHANCES[n] * found[k];
    }
    static const float SCALES[7] = {4 * 36, 2 * 36, 4 * 36, 36, 36, 36, 36};
    for (int k = 0; k < 7; k++) {
        int32_t total = 0;
        for (int n = 0; n < 16; n++) total += sums[k][n];
        odds[k] = total / SCALES[k];
    }
    odds[7] = bredouille || !points ? odds[4] : 0;
}

static inline void add_checkers(Inputs *in, Checkers checkers, int side) {
    EACH_POINT(point, checkers)
        for (int k = 0; k < count_on(checkers, point); k++) in->rows[in->count++] = side * 360 + (point - 1) * 15 + k;
}

static inline void add_score(Inputs *in, const State *s) {
    in->trous = s->trous[0] * 12 + s->trous[1];
    in->rows[in->count++] = SCORE_ROWS + in->trous;
    for (int side = 0; side < 2; side++) {
        in->rows[in->count++] = SCORE_ROWS + 144 + side * 12 + s->trous[side];
        in->rows[in->count++] = SCORE_ROWS + 168 + side * 12 + s->points[side] / 2 * 2 + s->bredouille[side];
    }
    in->rows[in->count++] = SCORE_ROWS + 192 + (s->throws < 6 ? s->throws : 6);
}

static inline void add_shape(Inputs *in, const Shape *shape, int side) {
    for (int n = 0; n < 4; n++) in->rows[in->count++] = SHAPE_ROWS + side * 40 + shape->rows[n];
}

static inline void set_odds(Inputs *in, const State *s, const Shape shapes[2]) {
    for (int side = 0; side < 2; side++)
        odds_of(shapes + side, shapes + !side, s->points[side], s->points[!side], s->bredouille[side], in->odds + 8 * side);
}

static void inputs_of(const State *state, Inputs *in) {
    Shape shapes[2];
    in->count = 0;
    for (int side = 0; side < 2; side++) {
        shape_of(state->checkers[side], shapes + side);
        add_checkers(in, state->checkers[side], side);
        add_shape(in, shapes + side, side);
    }
    add_score(in, state);
    set_odds(in, state, shapes);
}

/* Sixteen floats at a time, which the compiler keeps in registers. */
typedef float Vector __attribute__((vector_size(64), aligned(4)));
enum { VECTORS = WIDE / 16 };
#define EACH_VECTOR _Pragma("GCC unroll 16") for (int v = 0; v < VECTORS; v++)

/* `start` plus the first layer's rows for these inputs. A negative row -1 - r takes r away. */
static inline void sum_rows(const Net *net, const float *start, const Inputs *in, float *out) {
    Vector sum[VECTORS];
    EACH_VECTOR sum[v] = ((const Vector *)start)[v];
    for (int n = 0; n < in->count + ODDS; n++) {
        int row = n < in->count ? in->rows[n] : ODDS_ROWS + n - in->count;
        float by = n >= in->count ? in->odds[n - in->count] : row < 0 ? -1 : 1;
        const Vector *weights = (const Vector *)net->first[row < 0 ? -1 - row : row];
        if (by) EACH_VECTOR sum[v] += by * weights[v];
    }
    EACH_VECTOR ((Vector *)out)[v] = sum[v];
}

/* The chance of the side about to throw. Both layers are left as they are after the ReLU. */
static inline float finish(const Net *net, float *restrict wide, float *restrict narrow, int trous) {
    Vector sums[8] = {((const Vector *)net->second_bias)[0], ((const Vector *)net->second_bias)[1]};
    for (int i = 0; i < WIDE; i++) wide[i] = wide[i] > 0 ? wide[i] : 0;
    for (int i = 0; i < WIDE; i += 4) {
        _Pragma("GCC unroll 8") for (int v = 0; v < 8; v++) sums[v] += wide[i + v / 2] * ((const Vector *)net->second[i])[v];
    }
    for (int v = 0; v < 2; v++) ((Vector *)narrow)[v] = sums[v] + sums[v + 2] + sums[v + 4] + sums[v + 6];
    float logit = net->table[trous];
    for (int j = 0; j < NARROW; j++) logit += net->last[j] * (narrow[j] = narrow[j] > 0 ? narrow[j] : 0);
    return 1 / (1 + expf(-logit));
}

static float chance_of(const Net *net, const State *state) {
    float wide[WIDE], narrow[NARROW];
    Inputs in;
    inputs_of(state, &in);
    sum_rows(net, net->first_bias, &in, wide);
    return finish(net, wide, narrow, in.trous);
}

/* One step down the cross-entropy. Returns the squared error before it. */
static float learn(Net *restrict net, const Inputs *in, float target, float rate) {
    float wide[WIDE], narrow[NARROW], narrow_step[NARROW], wide_step[WIDE];
    sum_rows(net, net->first_bias, in, wide);
    float error = target - finish(net, wide, narrow, in->trous), step = rate * error;
    net->table[in->trous] += step;
    for (int j = 0; j < NARROW; j++) {
        narrow_step[j] = narrow[j] > 0 ? step * net->last[j] : 0;
        net->last[j] += step * narrow[j];
        net->second_bias[j] += narrow_step[j];
    }
    int active[WIDE], count = 0;
    for (int i = 0; i < WIDE; i++) active[count] = i, count += wide[i] > 0, wide_step[i] = 0;
    for (int n = 0; n < count; n++) {
        float *weights = net->second[active[n]], sum = 0, input = wide[active[n]];
        for (int j = 0; j < NARROW; j++) sum += weights[j] * narrow_step[j], weights[j] += input * narrow_step[j];
        wide_step[active[n]] = sum;
    }
    Vector steps[VECTORS];
    EACH_VECTOR ((Vector *)net->first_bias)[v] += steps[v] = ((Vector *)wide_step)[v];
    for (int n = 0; n < in->count + ODDS; n++) {
        float by = n < in->count ? 1 : in->odds[n - in->count];
        Vector *weights = (Vector *)net->first[n < in->count ? in->rows[n] : ODDS_ROWS + n - in->count];
        if (by) EACH_VECTOR weights[v] += by * steps[v];
    }
    return error * error;
}
