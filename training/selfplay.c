/* Self-play and TD(lambda). The functions that are not static are called from Python. */

#include <stdlib.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "net.h"

enum { BUFFER = 1 << 17, LONGEST_GAME = 4000, TURNS_BETWEEN_AVERAGES = 1 << 15 };

/* `wins` is the thrower's chance after it, and `again` says that he is the next to throw. */
typedef struct {
    State state;
    float wins;
    int again, leaves, over;
} Choice;

typedef struct {
    Inputs inputs;
    float target;
} Example;

static inline uint32_t below(uint64_t *seed, uint32_t limit) { /* SplitMix64 */
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return ((z ^ z >> 31) >> 32) * limit >> 32;
}

/* The plays differ by two checkers at most, so they share most of the first layer's sum. */
static int value_plays(const Net *net, const State *marked, const Throw *throw, Choice *choices) {
    float shared[WIDE], wide[WIDE], narrow[NARROW];
    Checkers before = marked->checkers[0];
    State next = passed(marked, before);
    Shape shapes[2];
    Inputs in = {0};
    shape_of(next.checkers[0], shapes);
    for (int side = 0; side < 2; side++) add_checkers(&in, next.checkers[side], side);
    add_shape(&in, shapes, 0);
    add_score(&in, &next);
    sum_rows(net, net->first_bias, &in, shared);
    for (int n = 0; n < throw->count; n++) {
        Checkers after = next.checkers[1] = throw->plays[n].after;
        in.count = 0;
        EACH_POINT(point, before ^ after) {
            int row = 360 + (point - 1) * 15, was = count_on(before, point), is = count_on(after, point);
            for (int k = was; k < is; k++) in.rows[in.count++] = row + k;
            for (int k = is; k < was; k++) in.rows[in.count++] = -1 - (row + k);
        }
        shape_of(after, shapes + 1);
        add_shape(&in, shapes + 1, 1);
        set_odds(&in, &next, shapes);
        sum_rows(net, shared, &in, wide);
        choices[n] = (Choice){next, 1 - finish(net, wide, narrow, in.trous), 0, 0, 0};
    }
    return throw->count;
}

/* Every choice after a throw. Leaving, if it is allowed, is the last. */
static int choices_of(const Net *net, State state, int one, int other, Choice *choices) {
    Throw throw;
    int count = 1;
    judge(&state, one > other ? one : other, one > other ? other : one, &throw);
    int may_leave = mark(&state, 0, throw.marks);
    if (state.trous[0] >= GAME) return choices[0] = (Choice){state, 1, 1, 0, 1}, 1;
    State left = after_leaving(&state);
    mark(&state, 1, throw.gives);
    if (state.trous[1] >= GAME) choices[0] = (Choice){state, 0, 1, 0, 1};
    else if (!throw.plays[0].after) state = at_talons(state), choices[0] = (Choice){state, chance_of(net, &state), 1, 0, 0};
    else count = value_plays(net, &state, &throw, choices);
    if (may_leave) choices[count++] = (Choice){left, chance_of(net, &left), 1, 1, 0};
    return count;
}

static int best_of(const Choice *choices, int count) {
    int best = 0;
    for (int n = 1; n < count; n++) best = choices[n].wins > choices[best].wins ? n : best;
    return best;
}

/* Now and then, one of the best six. It sets the choices out of order. */
static Choice explored(Choice *choices, int count, uint64_t *seed) {
    int skip = below(seed, 100) < 3 ? below(seed, count < 6 ? count : 6) : 0;
    while (skip--) {
        int best = best_of(choices, count);
        choices[best] = choices[--count];
    }
    return choices[best_of(choices, count)];
}

/* Play one game, and give each of its states a target. Returns how many there are.

   A player who always leaves never learns the late game, so some games and relevés are held.
   Some relevés open with small throws, for the petit jan; those states teach nothing. The target
   follows the best choice, and takes from the one made only the surprise of what came after. */
static int play_game(const Net *net, float lambda, uint64_t *seed, Example *examples) {
    static struct { float best, chosen; int again, loaded; } steps[LONGEST_GAME];
    static Choice choices[MOST_PLAYS];
    State state = at_talons((State){0});
    if (below(seed, 100) < 30) state.trous[0] = below(seed, GAME), state.trous[1] = below(seed, GAME);
    int turns = 0, always_holds = below(seed, 100) < 12, holds = 0, small = 0, over = 0;
    for (; !over && turns < LONGEST_GAME; turns++) {
        if (!state.throws) holds = always_holds || below(seed, 100) < 5, small = below(seed, 100) < 5 ? 1 + below(seed, 3) : 0;
        int loaded = state.throws < 8 && small >> state.throws % 2 & 1, faces = loaded ? 4 : 6;
        int one = 1 + below(seed, faces), other = 1 + below(seed, faces), count = choices_of(net, state, one, other, choices);
        inputs_of(&state, &examples[turns].inputs);
        steps[turns].best = choices[best_of(choices, count)].wins;
        Choice made = explored(choices, count - (holds && choices[count - 1].leaves && !choices[0].over), seed);
        steps[turns].chosen = made.wins, steps[turns].again = made.again, steps[turns].loaded = loaded;
        state = made.state, over = made.over;
    }
    float later = 0;
    for (int n = turns - 1; n >= 0; n--) {
        float outcome = n == turns - 1 || steps[n + 1].loaded ? steps[n].chosen : steps[n].again ? later : 1 - later;
        examples[n].target = later = steps[n].best + lambda * (outcome - steps[n].chosen);
    }
    int kept = 0;
    for (int n = 0; n < turns; n++)
        if (!steps[n].loaded) examples[kept++] = examples[n];
    return kept;
}

/* Learn from so many turns, through a shuffle buffer. `average` follows the net, and is what is
   shipped. Returns the mean squared error. */
double train(Net *net, Net *average, int64_t turns, uint64_t seed, float rate, float lambda, float follow) {
    Example *buffer = malloc((BUFFER + LONGEST_GAME) * sizeof(Example)), *game = buffer + BUFFER;
#ifdef __SSE__
    _mm_setcsr(_mm_getcsr() | 0x8040); /* Denormal numbers are slow, and nothing here needs them. */
#endif
    double errors = 0;
    int64_t played = 0, held = 0;
    while (played < turns) {
        for (int n = play_game(net, lambda, &seed, game) - 1; n >= 0; n--) {
            Example *place = buffer + (held < BUFFER ? held++ : below(&seed, BUFFER));
            if (played >= BUFFER) { /* Playing costs more than learning, so an example serves twice. */
                Example *other = buffer + below(&seed, BUFFER);
                errors += learn(net, &place->inputs, place->target, rate);
                learn(net, &other->inputs, other->target, rate);
            }
            *place = game[n];
            if (++played % TURNS_BETWEEN_AVERAGES == 0)
                for (size_t i = 0; i < sizeof(Net) / sizeof(float); i++)
                    ((float *)average)[i] += follow * (((float *)net)[i] - ((float *)average)[i]);
        }
    }
    for (int64_t n = 0; n < held; n++) errors += learn(net, &buffer[n * 40503 % held].inputs, buffer[n * 40503 % held].target, rate);
    free(buffer);
    return errors / played;
}

/* For each pair of games with the same dice and the seats changed, the share that `one` wins. */
void duel(const Net *one, const Net *other, int pairs, uint64_t seed, float *shares) {
    static Choice choices[MOST_PLAYS];
    for (int game = 0; game < 2 * pairs; game++) {
        uint64_t dice = seed * 1000003 + game / 2;
        dice = (uint64_t)below(&dice, UINT32_MAX) << 20;
        Choice made = {at_talons((State){0}), 0, 0, 0, 0};
        int ones_turn = game % 2;
        for (int turns = 0; !made.over && turns < LONGEST_GAME; turns++) {
            int a = 1 + below(&dice, 6), b = 1 + below(&dice, 6);
            made = choices[best_of(choices, choices_of(ones_turn ? one : other, made.state, a, b, choices))];
            ones_turn ^= !made.again;
        }
        shares[game / 2] += (ones_turn ? made.wins : 1 - made.wins) / 2;
    }
}

/* For the tests. `numbers` are each side's 24 counts, then trous, points, bredouille and throws. */
static State state_from(const int32_t *numbers) {
    State state = {{0, 0}, {numbers[48], numbers[49]}, {numbers[50], numbers[51]}, {numbers[52], numbers[53]}, numbers[54]};
    for (int n = 0; n < 48; n++) state.checkers[n / 24] += numbers[n] * one_on(1 + n % 24);
    return state;
}

/* The thrower's chance after each choice. Returns their number, and sets what the throw scores. */
int weigh(const Net *net, const int32_t *numbers, int high, int low, float *wins, int32_t *scored) {
    static Choice choices[MOST_PLAYS];
    Throw throw;
    State state = state_from(numbers);
    judge(&state, high, low, &throw);
    scored[0] = throw.marks, scored[1] = throw.gives, scored[2] = throw.count;
    int count = choices_of(net, state, high, low, choices);
    for (int n = 0; n < count; n++) wins[n] = choices[n].wins;
    return count;
}
