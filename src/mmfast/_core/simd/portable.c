/* Plain C. Inner loops have a fixed length, no branch and no table, and work on local
 * arrays, so that compilers vectorise them for whatever the processor has. */
#include <string.h>

#include "kernels.h"

#define LANES 64
#define EACH_LANE for (int lane = 0; lane < LANES; lane++)

static inline uint8_t lesser(uint8_t one, uint8_t other) { return one < other ? one : other; }

static void score(const mm_scoring *scoring, const uint8_t *code, const uint8_t *planes,
                  size_t stride, size_t width, uint8_t *row)
{
    const uint8_t pegs = scoring->pegs;
    uint8_t symbols[MM_MAX_PEGS], copies[MM_MAX_PEGS];
    const int distinct = scoring->common_mask ? mm_distinct(code, pegs, symbols, copies) : 0;

    for (size_t at = 0; at < width; at += LANES) {
        uint8_t exact[LANES] = {0}, outcome[LANES] = {0};
        for (int peg = 0; peg < pegs; peg++) {
            const uint8_t *plane = planes + peg * stride + at, symbol = code[peg];
            EACH_LANE exact[lane] += plane[lane] == symbol;
        }
        for (int slot = 0; slot < distinct; slot++) {
            const uint8_t *plane = planes + (pegs + symbols[slot]) * stride + at;
            const uint8_t most = copies[slot];
            EACH_LANE outcome[lane] += plane[lane] < most ? plane[lane] : most;
        }
        for (uint8_t matches = 1; matches <= pegs; matches++) {
            const uint8_t offset = scoring->offset[matches];
            EACH_LANE outcome[lane] += exact[lane] == matches ? offset : 0;
        }
        memcpy(row + at, outcome, LANES);
    }
}

/* Copying the block once spares every outcome's pass the scattered rows. */
static void gather(const mm_rows *rows, size_t at, uint8_t (*block)[LANES])
{
    for (int row = 0; row < rows->count; row++)
        memcpy(block[row], rows->rows[row] + at, LANES);
}

static inline void count_one(uint8_t (*block)[LANES], int rows, uint8_t outcome, uint8_t *counts)
{
    uint8_t sum[LANES] = {0};
    for (int row = 0; row < rows; row++)
        EACH_LANE sum[lane] += block[row][lane] == outcome;
    memcpy(counts, sum, LANES);
}

static void count(const mm_rows *rows, size_t first, size_t width, uint8_t *counts)
{
    uint8_t block[MM_MAX_ROWS][LANES];
    for (size_t at = 0; at < width; at += LANES) {
        gather(rows, first + at, block);
        for (int outcome = 0; outcome <= rows->win; outcome++)
            count_one(block, rows->count, (uint8_t)outcome, counts + outcome * width + at);
    }
}

static int count_parts(const mm_rows *rows, size_t width, int enough, uint8_t *parts)
{
    uint8_t block[MM_MAX_ROWS][LANES], size[LANES], most = 0;
    for (size_t at = 0; at < width && most < enough; at += LANES) {
        uint8_t seen[LANES] = {0};
        gather(rows, at, block);
        for (int outcome = 0; outcome < rows->win; outcome++) {
            count_one(block, rows->count, (uint8_t)outcome, size);
            EACH_LANE seen[lane] += size[lane] != 0;
        }
        EACH_LANE most = seen[lane] > most ? seen[lane] : most;
        memcpy(parts + at, seen, LANES);
    }
    return most;
}

static inline int least_of(const uint8_t *values)
{
    uint8_t least = 255;
    EACH_LANE least = values[lane] < least ? values[lane] : least;
    return least;
}

static int find_gaps(const mm_rows *rows, size_t width, const mm_gap_rule *rule,
                     const uint8_t *saving, uint8_t *gaps)
{
    const uint8_t best_saving = rule->best_saving, part_room = rule->part_room;
    uint8_t block[MM_MAX_ROWS][LANES], size[LANES], sum[LANES];
    int cutoff = rule->cutoff, least = rule->cutoff;
    for (size_t at = 0; at < width && least > rule->enough; at += LANES) {
        EACH_LANE sum[lane] = best_saving - lesser(best_saving, saving[at + lane]);
        if (least_of(sum) < cutoff) {
            gather(rows, at, block);
            for (int slot = 0; slot < MM_FREQUENT; slot++) {
                count_one(block, rows->count, rule->frequent[slot], size);
                EACH_LANE {
                    const uint8_t kept = size[lane] < part_room ? size[lane] : part_room;
                    const uint8_t excess = (uint8_t)(size[lane] - kept), room = (uint8_t)~sum[lane];
                    sum[lane] += excess < room ? excess : room;
                }
            }
            if (least_of(sum) < least)
                least = least_of(sum);
            if (rule->enough >= 0)
                cutoff = least;
        }
        memcpy(gaps + at, sum, LANES);
    }
    return least;
}

#include "portable_multiset_loops.h"
#include "portable_rule_loops.h"

const mm_kernels *mm_portable(void)
{
    static const mm_kernels kernels = {
        "portable", MM_MULTISET_KERNELS, score, NULL, count, count_parts, find_gaps,
        MM_RULE_KERNELS};
    return &kernels;
}
