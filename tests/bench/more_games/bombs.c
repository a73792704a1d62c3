/* Four players walk a maze of crates, drop bombs, flee from their rows, and score for what the blasts clear. */
#include "../compute/bench.h"

#define SIDE 16
#define ROWS 13
#define PLAYERS 4
#define SLOTS 6
enum { FLOOR, WALL, CRATE, CHARGE };
struct walker {
    uint8_t at, way, rest;
    uint16_t score;
};
struct bomb {
    uint8_t at, fuse, owner;
};
static struct walker crew[PLAYERS];
static struct bomb bombs[SLOTS];
static uint8_t arena[SIDE * ROWS], flame[SIDE * ROWS];
static const uint8_t stride[4] = {1, 16, 255, 240};
static const uint8_t corner[PLAYERS] = {17, 29, 177, 189};
static uint16_t seed, burns, blasts;

#ifdef __OSCAR64C__
__noinline /* with this inlined, -O3 gets a wrong result */
#endif
static uint8_t chance(void)
{
    seed = seed * 9 + 12345;
    return seed >> 8;
}

static void build(void)
{
    uint8_t x, y, spot = 0;
    for (y = 0; y < ROWS; y++)
        for (x = 0; x < SIDE; x++) {
            if (x == 0 || x >= 14 || y == 0 || y == ROWS - 1 || ((x | y) & 1) == 0)
                arena[spot] = WALL;
            else if (chance() < 150 && x > 2 && x < 12)
                arena[spot] = CRATE;
            else
                arena[spot] = FLOOR;
            spot++;
        }
}

static uint8_t threatened(uint8_t spot)
{
    uint8_t b, there;
    for (b = 0; b < SLOTS; b++)
        if (bombs[b].fuse > 0) {
            there = bombs[b].at;
            if ((there & 15) == (spot & 15) || (there & 240) == (spot & 240))
                return 1;
        }
    return 0;
}

static void plant(uint8_t k)
{
    uint8_t b;
    for (b = 0; b < SLOTS; b++)
        if (bombs[b].fuse == 0) {
            bombs[b].at = crew[k].at;
            bombs[b].fuse = 12;
            bombs[b].owner = k;
            arena[crew[k].at] = CHARGE;
            crew[k].rest = 15;
            return;
        }
}

static void wander(uint8_t k)
{
    uint8_t way, spot, worth, best = 0, choice = 0, crates = 0;
    for (way = 0; way < 4; way++) {
        spot = crew[k].at + stride[way];
        switch (arena[spot]) {
        case FLOOR:
            worth = (chance() & 15) + 1;
            if (way == crew[k].way)
                worth += 6;
            if (flame[spot] == 0)
                worth += 64;
            if (!threatened(spot))
                worth += 32;
            if (worth > best) {
                best = worth;
                choice = way;
            }
            break;
        case CRATE:
            crates++;
            break;
        }
    }
    if (crew[k].rest > 0)
        crew[k].rest--;
    else if (chance() < 20 || crates > 0)
        plant(k);
    if (best > 0) {
        crew[k].way = choice;
        crew[k].at += stride[choice];
    }
    if (flame[crew[k].at] > 0) {
        crew[k].at = corner[k];
        burns++;
    }
}

static void detonate(uint8_t b)
{
    uint8_t way, reach, spot, k = bombs[b].owner;
    arena[bombs[b].at] = FLOOR;
    flame[bombs[b].at] = 2;
    blasts++;
    for (way = 0; way < 4; way++) {
        spot = bombs[b].at;
        for (reach = 0; reach < 3; reach++) {
            spot += stride[way];
            if (arena[spot] == WALL)
                break;
            flame[spot] = 2;
            if (arena[spot] == CRATE) {
                arena[spot] = FLOOR;
                crew[k].score += 50;
                break;
            }
        }
    }
}

int main(void)
{
    uint16_t tick, check = 0;
    uint8_t n;

    cls();
    POKE(SEED, 19);
    seed = PEEK(SEED);
    build();
    for (n = 0; n < PLAYERS; n++)
        crew[n].at = corner[n];

    POKE(MARK, 1);
    for (tick = 1; tick <= 250; tick++) {
        for (n = 0; n < PLAYERS; n++)
            wander(n);
        if ((tick & 3) == 0)
            for (n = SIDE; n < SIDE * (ROWS - 1); n++)
                if (flame[n] > 0)
                    flame[n]--;
        for (n = 0; n < SLOTS; n++)
            if (bombs[n].fuse > 0) {
                bombs[n].fuse--;
                if (flame[bombs[n].at] > 0)
                    bombs[n].fuse = 0;
                if (bombs[n].fuse == 0)
                    detonate(n);
            }
    }
    POKE(MARK, 2);

    for (n = 0; n < PLAYERS; n++)
        check = check * 3 + crew[n].score + crew[n].at;
    print(blasts);
    print(burns);
    print(check);
    HALT();
}
