/* Frogs cross lanes of lorries and logs, looking before each hop. All the numbers are ints, as in untyped BASIC. */
#include "../compute/bench.h"

#define LANES 8
#define PER_LANE 3
#define FROGS 4
#define SPAN 448
static int16_t place[LANES][PER_LANE];
static const int16_t pace[LANES] = {2, -3, 1, -2, 2, -1, 3, -2};
static const int16_t extent[LANES] = {40, 24, 56, 32, 80, 64, 96, 72};
static int16_t frog_x[FROGS], frog_lane[FROGS], pause[FROGS];
static int16_t crossed, lost;

static void traffic(void)
{
    int16_t l, i, x;
    for (l = 0; l < LANES; l++)
        for (i = 0; i < PER_LANE; i++) {
            x = place[l][i] + pace[l];
            if (x >= SPAN - 100)
                x -= SPAN;
            if (x < -100)
                x += SPAN;
            place[l][i] = x;
        }
}

static int16_t safe(int16_t l, int16_t x)
{
    int16_t i, touches = 0;
    if (l < 0 || l >= LANES)
        return 1;
    for (i = 0; i < PER_LANE; i++)
        if (x + 12 > place[l][i] && x < place[l][i] + extent[l])
            touches = 1;
    if (l < LANES / 2)
        return 1 - touches;
    return touches;
}

static void restart(int16_t f)
{
    frog_x[f] = 80 + f * 48;
    frog_lane[f] = -1;
}

static void hop(int16_t f)
{
    int16_t l = frog_lane[f], x = frog_x[f];
    if (l >= LANES / 2)
        x += pace[l];
    if (x < 0 || x > 308 || !safe(l, x)) {
        lost++;
        restart(f);
        return;
    }
    if (pause[f] > 0)
        pause[f]--;
    else if (safe(l + 1, x)) {
        l++;
        pause[f] = 3 + f;
    }
    frog_lane[f] = l;
    frog_x[f] = x;
    if (l == LANES) {
        crossed++;
        restart(f);
    }
}

int main(void)
{
    int16_t tick, f, l, i;
    uint16_t check = 0;

    cls();
    POKE(SEED, 23);
    for (l = 0; l < LANES; l++)
        for (i = 0; i < PER_LANE; i++)
            place[l][i] = i * 140 + ((PEEK(SEED) * l) & 63) - 90;
    for (f = 0; f < FROGS; f++)
        restart(f);

    POKE(MARK, 1);
    for (tick = 0; tick < 300; tick++) {
        traffic();
        for (f = 0; f < FROGS; f++)
            hop(f);
    }
    POKE(MARK, 2);

    for (f = 0; f < FROGS; f++)
        check = check * 7 + frog_x[f] + frog_lane[f];
    print(crossed);
    print(lost);
    print(check);
    HALT();
}
