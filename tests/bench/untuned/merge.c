/* Numbered tiles slide and merge on a board of four by four. Each of the four moves is tried and scored, and the best made. */
#include "../compute/bench.h"

static uint8_t board[16], trial[16], best[16];
static const uint8_t first[4] = {0, 3, 0, 12};
static const int8_t along[4] = {1, -1, 4, -4};
static const uint8_t beside[4] = {4, 4, 1, 1};
static const uint8_t weight[16] = {15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3};
static const uint16_t worth[14] = {0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192};
static uint16_t seed, gained;

static void drop(void)
{
    uint8_t spot;
    seed = seed * 5 + 7419;
    spot = (seed >> 8) & 15;
    while (board[spot] != 0)
        spot = (spot + 7) & 15;
    if ((seed & 224) == 0)
        board[spot] = 2;
    else
        board[spot] = 1;
}

static uint8_t slide(uint8_t way)
{
    uint8_t row, count, source, goal, piece, last, moved = 0, head = first[way];
    gained = 0;
    for (row = 0; row < 4; row++) {
        source = goal = head;
        last = 0;
        for (count = 0; count < 4; count++) {
            piece = board[source];
            trial[source] = 0;
            if (piece != 0) {
                if (piece == last) {
                    trial[(uint8_t)(goal - along[way])] = piece + 1;
                    gained += worth[(uint8_t)(piece + 1)];
                    last = 0;
                    moved = 1;
                } else {
                    trial[goal] = piece;
                    if (goal != source)
                        moved = 1;
                    last = piece;
                    goal += along[way];
                }
            }
            source += along[way];
        }
        head += beside[way];
    }
    return moved;
}

static int16_t judged(void)
{
    uint8_t spot, piece;
    int16_t gap, total = 0;
    for (spot = 0; spot < 16; spot++) {
        piece = trial[spot];
        if (piece == 0)
            total += 40;
        else {
            total += piece * weight[spot];
            if ((spot & 3) < 3) {
                gap = (int16_t)piece - (int16_t)trial[spot + 1];
                total -= (gap < 0 ? -gap : gap) * 4;
            }
        }
    }
    return total;
}

int main(void)
{
    uint16_t score = 0, best_gain = 0, turns = 0, check = 0;
    int16_t merit, best_merit;
    uint8_t way, n;

    cls();
    POKE(SEED, 91);
    seed = PEEK(SEED);
    drop();

    POKE(MARK, 1);
    while (turns < 120) {
        drop();
        best_merit = -30000;
        for (way = 0; way < 4; way++)
            if (slide(way)) {
                merit = judged();
                if (merit > best_merit) {
                    best_merit = merit;
                    best_gain = gained;
                    for (n = 0; n < 16; n++)
                        best[n] = trial[n];
                }
            }
        if (best_merit == -30000)
            break;
        for (n = 0; n < 16; n++)
            board[n] = best[n];
        score += best_gain;
        turns++;
    }
    POKE(MARK, 2);

    for (n = 0; n < 16; n++)
        check = check * 3 + board[n];
    print(turns);
    print(score);
    print(check);
    HALT();
}
