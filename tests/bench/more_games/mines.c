/* A minefield is laid, opened by flooding, and solved by counting flags, with a guess when that gets no further. */
#include "../compute/bench.h"

#define WIDE 18
#define TALL 12
#define MINES 22
#define MINE 9
enum { COVERED, OPENED, FLAGGED, BORDER };
static uint8_t around[TALL][WIDE], state[TALL][WIDE];
static uint8_t stack_x[160], stack_y[160];
static const int8_t step_x[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int8_t step_y[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
static uint16_t seed, guesses, blasts, flags;
static uint8_t hidden;

static uint8_t roll(uint8_t sides)
{
    uint8_t top;
    seed = seed * 5 + 13849;
    top = seed >> 8;
    return top % sides;
}

static void lay(void)
{
    uint8_t x, y, d, nx, ny, laid = 0;
    for (y = 0; y < TALL; y++)
        for (x = 0; x < WIDE; x++) {
            around[y][x] = 0;
            if (x == 0 || y == 0 || x == WIDE - 1 || y == TALL - 1)
                state[y][x] = BORDER;
            else
                state[y][x] = COVERED;
        }
    while (laid < MINES) {
        x = roll(WIDE - 2) + 1;
        y = roll(TALL - 2) + 1;
        if (around[y][x] != MINE) {
            around[y][x] = MINE;
            laid++;
            for (d = 0; d < 8; d++) {
                nx = x + step_x[d];
                ny = y + step_y[d];
                if (around[ny][nx] != MINE)
                    around[ny][nx]++;
            }
        }
    }
    hidden = (WIDE - 2) * (TALL - 2) - MINES;
}

static void uncover(uint8_t x, uint8_t y)
{
    uint8_t d, nx, ny, depth = 1;
    state[y][x] = OPENED;
    stack_x[0] = x;
    stack_y[0] = y;
    while (depth > 0) {
        depth--;
        hidden--;
        x = stack_x[depth];
        y = stack_y[depth];
        if (around[y][x] == 0)
            for (d = 0; d < 8; d++) {
                nx = x + step_x[d];
                ny = y + step_y[d];
                if (state[ny][nx] == COVERED) {
                    state[ny][nx] = OPENED;
                    stack_x[depth] = nx;
                    stack_y[depth] = ny;
                    depth++;
                }
            }
    }
}

static uint8_t deduce(uint8_t x, uint8_t y)
{
    uint8_t d, nx, ny, seen, unknown = 0, marked = 0;
    for (d = 0; d < 8; d++) {
        nx = x + step_x[d];
        ny = y + step_y[d];
        seen = state[ny][nx];
        if (seen == COVERED)
            unknown++;
        if (seen == FLAGGED)
            marked++;
    }
    if (unknown == 0)
        return 0;
    if (marked != around[y][x] && (uint8_t)(marked + unknown) != around[y][x])
        return 0;
    for (d = 0; d < 8; d++) {
        nx = x + step_x[d];
        ny = y + step_y[d];
        if (state[ny][nx] == COVERED) {
            if (marked == around[y][x])
                uncover(nx, ny);
            else {
                state[ny][nx] = FLAGGED;
                flags++;
            }
        }
    }
    return 1;
}

static void guess(void)
{
    uint8_t x, y;
    do {
        x = roll(WIDE - 2) + 1;
        y = roll(TALL - 2) + 1;
    } while (state[y][x] != COVERED);
    guesses++;
    if (around[y][x] == MINE) {
        state[y][x] = FLAGGED;
        blasts++;
    } else
        uncover(x, y);
}

static void solve(void)
{
    uint8_t x, y, progress;
    while (hidden > 0) {
        progress = 0;
        for (y = 1; y < TALL - 1; y++)
            for (x = 1; x < WIDE - 1; x++)
                if (state[y][x] == OPENED && around[y][x] > 0)
                    if (deduce(x, y))
                        progress = 1;
        if (!progress)
            guess();
    }
}

int main(void)
{
    uint8_t game;

    cls();
    POKE(SEED, 77);
    seed = PEEK(SEED);

    POKE(MARK, 1);
    for (game = 0; game < 3; game++) {
        lay();
        solve();
    }
    POKE(MARK, 2);

    print(guesses);
    print(blasts);
    print(flags);
    HALT();
}
