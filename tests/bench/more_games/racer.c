/* A race seen from above: cars in records steer for gates by a table of sines, brake behind each other, and are ranked. */
#include "../compute/bench.h"

#define CARS 6
#define GATES 8
struct car {
    int16_t x, y;
    uint16_t passed;
    uint8_t angle, pace, limit;
};
static struct car field[CARS];
static uint8_t order[CARS];
static const int16_t gate_x[GATES] = {640, 2400, 4200, 4500, 3000, 2200, 900, 400};
static const int16_t gate_y[GATES] = {500, 300, 600, 2300, 2700, 1600, 2600, 1500};
static const uint8_t arc[9] = {0, 3, 6, 9, 11, 13, 15, 16, 16};
static int8_t sine[32];
static uint16_t overtakes, brakes;

static int16_t magnitude(int16_t v)
{
    return v < 0 ? -v : v;
}

static uint8_t bearing(int16_t dx, int16_t dy)
{
    int16_t wide = magnitude(dx), tall = magnitude(dy);
    uint8_t way;
    if (tall < wide >> 2)
        way = 0;
    else if (tall < wide - (wide >> 2))
        way = 2;
    else if (wide < tall >> 2)
        way = 8;
    else if (wide < tall - (tall >> 2))
        way = 6;
    else
        way = 4;
    if (dx < 0)
        way = 16 - way;
    if (dy < 0)
        way = 32 - way;
    return way & 31;
}

static void steer(uint8_t k)
{
    uint8_t swing, gate = field[k].passed & 7;
    int16_t dx = gate_x[gate] - field[k].x, dy = gate_y[gate] - field[k].y;
    if (magnitude(dx) < 256 && magnitude(dy) < 256)
        field[k].passed++;
    swing = (bearing(dx, dy) - field[k].angle) & 31;
    if (swing >= 16)
        field[k].angle = (field[k].angle + 31) & 31;
    else if (swing > 0)
        field[k].angle = (field[k].angle + 1) & 31;
    if (swing > 3 && swing < 29) {
        if (field[k].pace > 20)
            field[k].pace -= 3;
    } else if (field[k].pace < field[k].limit)
        field[k].pace++;
}

static void drive(uint8_t k)
{
    int16_t push = sine[(field[k].angle + 8) & 31] * (int16_t)field[k].pace;
    field[k].x += push >> 4;
    push = sine[field[k].angle] * (int16_t)field[k].pace;
    field[k].y += push >> 4;
}

static void follow(uint8_t k, uint8_t ahead)
{
    if (magnitude(field[ahead].x - field[k].x) < 96 && magnitude(field[ahead].y - field[k].y) < 96)
        if (field[k].pace > field[ahead].pace) {
            field[k].pace -= 2;
            brakes++;
        }
}

static void rank(void)
{
    uint8_t place, front, behind;
    for (place = 1; place < CARS; place++) {
        front = order[place - 1];
        behind = order[place];
        if (field[behind].passed > field[front].passed) {
            order[place - 1] = behind;
            order[place] = front;
            overtakes++;
        } else
            follow(behind, front);
    }
}

int main(void)
{
    uint16_t tick, check = 0;
    uint8_t n, lead;

    cls();
    POKE(SEED, 40);
    lead = PEEK(SEED);
    for (n = 0; n <= 8; n++) {
        sine[n] = sine[16 - n] = arc[n];
        sine[16 + n] = sine[(32 - n) & 31] = -arc[n];
    }
    for (n = 0; n < CARS; n++) {
        order[n] = n;
        field[n].x = 900 - n * 100;
        field[n].y = 400 + (n & 1) * 150;
        field[n].passed = 1;
        field[n].limit = lead + n * 4;
    }

    POKE(MARK, 1);
    for (tick = 0; tick < 300; tick++) {
        for (n = 0; n < CARS; n++) {
            steer(n);
            drive(n);
        }
        rank();
    }
    POKE(MARK, 2);

    for (n = 0; n < CARS; n++)
        check = check * 3 + field[n].x + field[n].y + field[n].passed + order[n];
    print(overtakes);
    print(brakes);
    print(check);
    HALT();
}
