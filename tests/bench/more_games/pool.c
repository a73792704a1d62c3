/* Pool: balls in fixed point roll, slow down, rebound from cushions and from each other, and drop into pockets. */
#include "../compute/bench.h"

#define BALLS 8
#define LENGTH 4800
#define BREADTH 2400
#define ACROSS 160
struct ball {
    int16_t x, y, vx, vy;
    uint8_t sunk;
};
static struct ball table[BALLS];
static const int16_t pocket_x[6] = {0, 2400, 4800, 0, 2400, 4800};
static const int16_t pocket_y[6] = {0, 0, 0, 2400, 2400, 2400};
static uint16_t knocks, potted;

static int16_t magnitude(int16_t v)
{
    return v < 0 ? -v : v;
}

static int16_t slowed(int16_t v)
{
    if (v > 0)
        return v - (v >> 5) - 1;
    if (v < 0)
        return v + (-v >> 5) + 1;
    return 0;
}

static void cushion(uint8_t k)
{
    uint8_t p;
    for (p = 0; p < 6; p++)
        if (magnitude(table[k].x - pocket_x[p]) < 300 && magnitude(table[k].y - pocket_y[p]) < 300) {
            table[k].vx = table[k].vy = 0;
            if (k == 0)
                table[k].x = table[k].y = 1200;
            else {
                table[k].sunk = 1;
                potted++;
            }
            return;
        }
    if (table[k].x < 0 || table[k].x > LENGTH) {
        table[k].vx = -table[k].vx;
        table[k].x += table[k].vx;
    }
    if (table[k].y < 0 || table[k].y > BREADTH) {
        table[k].vy = -table[k].vy;
        table[k].y += table[k].vy;
    }
}

static uint8_t travelled(uint8_t k)
{
    if (table[k].vx == 0 && table[k].vy == 0)
        return 0;
    table[k].x += table[k].vx;
    table[k].y += table[k].vy;
    if (table[k].x < 0 || table[k].x > LENGTH || table[k].y < 0 || table[k].y > BREADTH)
        cushion(k);
    table[k].vx = slowed(table[k].vx);
    table[k].vy = slowed(table[k].vy);
    return 1;
}

static void knock(uint8_t a, uint8_t b)
{
    int16_t dy, closing, push, dx = table[b].x - table[a].x;
    if (magnitude(dx) >= ACROSS)
        return;
    dy = table[b].y - table[a].y;
    if (magnitude(dy) >= ACROSS)
        return;
    dx >>= 4;
    dy >>= 4;
    if (dx * dx + dy * dy > 100)
        return;
    closing = (table[a].vx - table[b].vx) * dx + (table[a].vy - table[b].vy) * dy;
    if (closing <= 0)
        return;
    closing >>= 3;
    push = (closing * dx) >> 4;
    table[a].vx -= push;
    table[b].vx += push;
    push = (closing * dy) >> 4;
    table[a].vy -= push;
    table[b].vy += push;
    knocks++;
}

int main(void)
{
    uint16_t check = 0;
    uint8_t n, other, shot, rolling, offset;

    cls();
    POKE(SEED, 15);
    offset = PEEK(SEED);
    table[0].x = table[0].y = 1200;
    for (n = 1; n < BALLS; n++) {
        table[n].x = 3000 + (n >> 1) * 170;
        table[n].y = 1050 + (n & 1) * 200 + offset;
    }

    POKE(MARK, 1);
    for (shot = 1; shot <= 8; shot++) {
        other = shot & 7;
        if (other == 0 || table[other].sunk)
            other = 1;
        table[0].vx = (table[other].x - table[0].x) >> 3;
        table[0].vy = (table[other].y - table[0].y) >> 3;
        do {
            rolling = 0;
            for (n = 0; n < BALLS; n++)
                if (travelled(n)) {
                    rolling = 1;
                    for (other = 0; other < BALLS; other++)
                        if (other != n && !table[other].sunk)
                            knock(n, other);
                }
        } while (rolling);
    }
    POKE(MARK, 2);

    for (n = 0; n < BALLS; n++)
        check = check * 3 + table[n].x + table[n].y;
    print(knocks);
    print(potted);
    print(check);
    HALT();
}
