/* Three in a row, playing itself: it tries every swap, and clears, drops and refills. All in 16 bits. */
#include "../compute/bench.h"

#define SIZE 8
#define KINDS 6
static int16_t grid[SIZE][SIZE], doomed[SIZE][SIZE];
static int16_t points, cascades;
static uint16_t seed;

static void exchange(int16_t x, int16_t y, int16_t x2, int16_t y2)
{
    int16_t held = grid[y][x];
    grid[y][x] = grid[y2][x2];
    grid[y2][x2] = held;
}

static int16_t measure(int16_t x, int16_t y)
{
    int16_t kind = grid[y][x], lined = 0, first = x, last = x;
    while (first > 0 && grid[y][first - 1] == kind)
        first--;
    while (last < SIZE - 1 && grid[y][last + 1] == kind)
        last++;
    if (last - first >= 2)
        lined = last - first + 1;
    first = last = y;
    while (first > 0 && grid[first - 1][x] == kind)
        first--;
    while (last < SIZE - 1 && grid[last + 1][x] == kind)
        last++;
    if (last - first >= 2)
        lined += last - first + 1;
    return lined;
}

static void refill(void)
{
    int16_t r, c;
    for (r = 0; r < SIZE; r++)
        for (c = 0; c < SIZE; c++)
            if (grid[r][c] == 0) {
                seed = seed * 5 + 13849u;
                grid[r][c] = 1 + (seed >> 8) % KINDS;
            }
}

static void resolve(void)
{
    int16_t combo = 0, gone, lined, lowest, kept, r, c;
    for (;;) {
        gone = 0;
        for (r = 0; r < SIZE; r++)
            for (c = 0; c < SIZE; c++) {
                lined = measure(c, r);
                doomed[r][c] = lined;
                if (lined > 0)
                    gone++;
            }
        if (gone == 0)
            return;
        combo++;
        cascades++;
        points += gone * combo * 10;
        for (c = 0; c < SIZE; c++) {
            lowest = SIZE - 1;
            for (r = SIZE - 1; r >= 0; r--) {
                kept = grid[r][c];
                grid[r][c] = 0;
                if (doomed[r][c] == 0) {
                    grid[lowest][c] = kept;
                    lowest--;
                }
            }
        }
        refill();
    }
}

int main(void)
{
    int16_t play, x, y, x2, y2, downward, worth, best, best_x, best_y, best_down;
    uint16_t check = 0;

    cls();
    POKE(SEED, 57);
    seed = PEEK(SEED);
    refill();

    POKE(MARK, 1);
    for (play = 0; play < 8; play++) {
        resolve();
        best = best_x = best_y = best_down = 0;
        for (y = 0; y < SIZE; y++)
            for (x = 0; x < SIZE; x++)
                for (downward = 0; downward < 2; downward++) {
                    x2 = x + 1 - downward;
                    y2 = y + downward;
                    if (x2 < SIZE && y2 < SIZE) {
                        exchange(x, y, x2, y2);
                        worth = measure(x, y);
                        worth += measure(x2, y2);
                        exchange(x, y, x2, y2);
                        if (worth > best) {
                            best = worth;
                            best_x = x;
                            best_y = y;
                            best_down = downward;
                        }
                    }
                }
        exchange(best_x, best_y, best_x + 1 - best_down, best_y + best_down);
    }
    POKE(MARK, 2);

    for (y = 0; y < SIZE; y++)
        for (x = 0; x < SIZE; x++)
            check = check * 3 + grid[y][x];
    print(points);
    print(cascades);
    print(check);
    HALT();
}
