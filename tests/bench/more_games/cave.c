/* A cave of falling rocks: every cell is scanned each turn, while a digger and some flies move about. */
#include "../compute/bench.h"

#define ACROSS 32
#define DEEP 18
#define FLIES 6
enum { HOLLOW, EARTH, WALL, ROCK, GEM, FLY, DIGGER, MOVED = 128 };
static uint8_t cave[DEEP][ACROSS];
static uint8_t fly_x[FLIES], fly_y[FLIES], heading[FLIES];
static int8_t ahead_x[4], ahead_y[4];
static uint16_t seed, falls, score;
static uint8_t hero_x, hero_y;

static uint8_t roll(uint8_t mask)
{
    seed = seed * 5 + 13849u;
    return (uint8_t)(seed >> 8) & mask;
}

static void tumble(uint8_t x, uint8_t y, uint8_t to_x, uint8_t to_y)
{
    cave[to_y][to_x] = cave[y][x] | MOVED;
    cave[y][x] = HOLLOW;
    falls++;
}

static uint8_t is_clear(uint8_t x, uint8_t y)
{
    if (cave[y][x] != HOLLOW)
        return 0;
    if (cave[y + 1][x] != HOLLOW)
        return 0;
    return 1;
}

static void settle(void)
{
    uint8_t x, y, here, below;
    for (y = 1; y < DEEP - 1; y++)
        for (x = 1; x < ACROSS - 1; x++) {
            here = cave[y][x];
            if (here >= MOVED)
                cave[y][x] = here & 127;
            else if (here == ROCK || here == GEM) {
                below = cave[y + 1][x];
                if (below == HOLLOW)
                    tumble(x, y, x, y + 1);
                else if (below == ROCK || below == GEM) {
                    if (is_clear(x - 1, y))
                        tumble(x, y, x - 1, y + 1);
                    else if (is_clear(x + 1, y))
                        tumble(x, y, x + 1, y + 1);
                }
            }
        }
}

static void flutter(uint8_t f)
{
    uint8_t tries, x, y, way = (heading[f] + 3) & 3;
    for (tries = 0; tries < 4; tries++) {
        x = fly_x[f] + ahead_x[way];
        y = fly_y[f] + ahead_y[way];
        if (cave[y][x] == HOLLOW) {
            cave[fly_y[f]][fly_x[f]] = HOLLOW;
            cave[y][x] = FLY;
            fly_x[f] = x;
            fly_y[f] = y;
            heading[f] = way;
            break;
        }
        way = (way + 1) & 3;
    }
}

static void dig(void)
{
    uint8_t way = roll(3);
    uint8_t x = hero_x + ahead_x[way], y = hero_y + ahead_y[way];
    uint8_t found = cave[y][x];
    if (found == GEM)
        score += 25;
    if (found == GEM || found <= EARTH) {
        cave[hero_y][hero_x] = HOLLOW;
        cave[y][x] = DIGGER;
        hero_x = x;
        hero_y = y;
        score++;
    }
}

int main(void)
{
    uint16_t check = 0;
    uint8_t turn, n, r, c;

    cls();
    POKE(SEED, 43);
    seed = PEEK(SEED);
    ahead_x[0] = 1;
    ahead_y[1] = 1;
    ahead_x[2] = -1;
    ahead_y[3] = -1;
    for (r = 0; r < DEEP; r++)
        for (c = 0; c < ACROSS; c++) {
            n = roll(15);
            if (r == 0 || r == DEEP - 1 || c == 0 || c == ACROSS - 1)
                cave[r][c] = WALL;
            else if (n < 6)
                cave[r][c] = EARTH;
            else if (n < 9)
                cave[r][c] = ROCK;
            else if (n == 9)
                cave[r][c] = GEM;
        }
    for (n = 0; n < FLIES; n++) {
        fly_x[n] = 3 + n * 4;
        fly_y[n] = 2 + roll(7);
        cave[fly_y[n]][fly_x[n]] = FLY;
    }
    hero_x = 16;
    hero_y = 12;
    cave[hero_y][hero_x] = DIGGER;

    POKE(MARK, 1);
    for (turn = 0; turn < 40; turn++) {
        dig();
        dig();
        settle();
        for (n = 0; n < FLIES; n++)
            flutter(n);
    }
    POKE(MARK, 2);

    for (r = 0; r < DEEP; r++)
        for (c = 0; c < ACROSS; c++)
            check = check * 3 + cave[r][c];
    print(falls);
    print(score);
    print(check);
    HALT();
}
