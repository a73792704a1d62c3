/* A crowd walks over ground kept as bits, falls, climbs steps, digs and builds, until it finds the way out. */
#include "../compute/bench.h"

#define CROWD 20
#define COLUMNS 32
#define DEPTH 40
enum { WAITING, FALLING, WALKING, DIGGING, BUILDING };
struct digger {
    uint8_t x, y;
    int8_t facing;
    uint8_t job, count;
};
static struct digger folk[CROWD];
static uint8_t ground[DEPTH][COLUMNS];
static const uint8_t mask[8] = {128, 64, 32, 16, 8, 4, 2, 1};
static uint16_t saved, dug;

static uint8_t solid(uint8_t x, uint8_t y)
{
    return ground[y][x >> 3] & mask[x & 7];
}

static void plunge(uint8_t k)
{
    if (folk[k].y >= DEPTH - 2) {
        folk[k].job = WAITING;
        folk[k].count = 9;
        saved++;
    } else if (solid(folk[k].x, folk[k].y + 1)) {
        folk[k].job = WALKING;
        folk[k].count = 0;
    } else
        folk[k].y++;
}

static void walk(uint8_t k)
{
    uint8_t x = folk[k].x + folk[k].facing, y = folk[k].y, rise = 0;
    while (solid(x, y)) {
        rise++;
        if (rise == 3 || y == 1) {
            folk[k].facing = -folk[k].facing;
            return;
        }
        y--;
    }
    folk[k].x = x;
    folk[k].y = y;
    folk[k].count++;
    if (!solid(x, y + 1))
        folk[k].job = FALLING;
    else if (folk[k].count > (uint8_t)(30 + k)) {
        folk[k].count = 4;
        if ((k & 3) == 3)
            folk[k].job = BUILDING;
        else
            folk[k].job = DIGGING;
    }
}

static void work(uint8_t k)
{
    uint8_t x = folk[k].x, y = folk[k].y;
    if (folk[k].job == DIGGING) {
        ground[y + 1][x >> 3] &= mask[x & 7] ^ 255;
        y++;
        dug++;
    } else if (y > 2) {
        ground[y][x >> 3] |= mask[x & 7];
        y--;
    }
    folk[k].y = y;
    folk[k].count--;
    if (folk[k].count == 0 || y >= DEPTH - 2)
        folk[k].job = FALLING;
}

int main(void)
{
    uint16_t tick, check = 0;
    uint8_t n, row, door;

    cls();
    POKE(SEED, 60);
    door = PEEK(SEED);
    for (row = 0; row < DEPTH; row++)
        for (n = 0; n < COLUMNS; n++)
            if (n == 0 || n == COLUMNS - 1)
                ground[row][n] = 255;
            else if ((row & 7) >= 6 && ((n + (row >> 3)) & 7) != 0)
                ground[row][n] = 255;
            else if ((row & 7) == 5 && (n & 3) == 1)
                ground[row][n] = 60;
    for (n = 0; n < CROWD; n++)
        folk[n].count = n * 3 + 1;

    POKE(MARK, 1);
    for (tick = 0; tick < 300; tick++)
        for (n = 0; n < CROWD; n++)
            switch (folk[n].job) {
            case WAITING:
                folk[n].count--;
                if (folk[n].count == 0) {
                    folk[n].x = door + n * 6;
                    folk[n].y = 1;
                    folk[n].facing = 1 - (n & 1) * 2;
                    folk[n].job = FALLING;
                }
                break;
            case FALLING:
                plunge(n);
                break;
            case WALKING:
                walk(n);
                break;
            default:
                work(n);
            }
    POKE(MARK, 2);

    for (n = 0; n < CROWD; n++)
        check = check * 3 + folk[n].x + folk[n].y;
    print(saved);
    print(dug);
    print(check);
    HALT();
}
