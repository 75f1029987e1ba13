/* The innermost loops. Every back end computes the same bytes.
 *
 * A "row" holds one code's outcome against many others, a byte per column.
 * Widths are multiples of MM_BLOCK, so that no loop has a tail.
 * ../search/bounds.pxd explains a guess's saving, its excess and its gap.
 */
#ifndef MMFAST_KERNELS_H
#define MMFAST_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define MM_BLOCK 128
#define MM_MAX_PEGS 16
#define MM_MAX_ROWS 255 /* counts are bytes */
#define MM_MAX_RUN 8
#define MM_FREQUENT 8

/* For the multiset scan, which serves 4 to 6 pegs. */
#define MM_SLOTS 6
#define MM_LINE 64              /* its widths are multiples of this */
#define MM_MAX_ARRANGEMENTS 768 /* 6!, padded */
#define MM_SET_STRIDE 256
/* The standard rule's win. The naive rule has one outcome more, so its win is one higher. */
#define MM_WIN(pegs) ((pegs) * ((pegs) + 3) / 2 - 1)
#define MM_OUTCOMES (MM_WIN(MM_SLOTS) + 2)

/* With 5 or 6 pegs, a row for each secret would overflow the cache. So a secret's first three pegs
 * have a row of exact counts, and so have the others. The outcome is MM_OFFSET(their sum) + the
 * pegs in common. */
#define MM_HALF_ROWS 343
#define MM_HALF_BITS 6 /* a colour's place values in one half sum to at most 57 */
#define MM_OFFSET(exact, pegs, is_naive)                                                           \
    ((exact) * (2 * (pegs) + 1 - (exact)) / 2 - ((exact) == (pegs) + (is_naive)))

/* outcome = offset[exact] + (common & common_mask) */
typedef struct {
    uint8_t offset[MM_MAX_PEGS + 1];
    uint8_t common_mask;
    uint8_t pegs;
} mm_scoring;

#include "rule_kernels.h"

typedef struct {
    const uint8_t *const *rows;
    int count;
    int win; /* the highest outcome */
} mm_rows;

typedef struct {
    uint8_t frequent[MM_FREQUENT]; /* the outcomes, all below 16, whose excess is counted */
    uint8_t part_room;              /* a part's secrets beyond this many are its excess */
    uint8_t best_saving;           /* 0 makes a gap the excess alone */
    int cutoff; /* once a gap is known to reach this, its excess may be left out */
    int enough; /* stop at a gap this small, and keep only the least one; -1 to find them all */
} mm_gap_rule;

typedef struct {
    const uint8_t *cells;     /* the outcomes of its arrangements, in rows: see mm_find_rows */
    uint16_t stride;          /* bytes from row to row; the padding repeats the last arrangement */
    uint16_t count;           /* arrangements */
    uint8_t colors[MM_SLOTS]; /* the distinct ones, then one that no secret has */
    uint8_t copies[MM_SLOTS]; /* of each */
} mm_multiset;

typedef struct {
    /* [color * MM_SET_STRIDE + secret]: the place values, in base pegs + 1, of the secret's
     * pegs of that colour, summed. Of 5 or 6 pegs, three fields of MM_HALF_BITS, from the lowest:
     * that sum for the first half, that for the second, and the number of those pegs. */
    const uint16_t *places;
    int count;
    int pegs;
    int is_naive; /* 1 under the naive rule, else 0 */
} mm_set;

typedef struct { /* by secret, for one multiset; the last two for 5 or 6 pegs only */
    uint16_t rows[MM_SET_STRIDE];
    uint16_t second_rows[MM_SET_STRIDE];
    uint16_t commons[MM_SET_STRIDE];
} mm_found;

typedef struct { /* by multiset */
    uint8_t *sizes; /* [common * width + multiset]: the secrets that share so many pegs with it */
    uint8_t *parts; /* no arrangement has more non-winning outcomes */
    uint8_t *saving; /* no arrangement has a higher saving */
    int last_parts; /* the non-winning outcomes that have every peg in common */
} mm_groups;

typedef struct {
    /* Fills `groups` from each secret's row of common counts, whose `win` is the pegs.
     * Returns the highest saving. */
    int (*group)(const mm_rows *rows, size_t width, const mm_groups *groups);

    /* Scores each arrangement: 2 for each non-winning outcome, and `win_value` if it can win.
     * Returns the highest score. */
    int (*best_score)(const mm_multiset *multiset, const mm_set *set, int win_value);

    /* sizes[outcome * its stride + arrangement] = the secrets with that outcome, and
     * gaps[arrangement] = its gap, up to 255. Returns the least gap. */
    int (*measure)(const mm_multiset *multiset, const mm_set *set, int best_saving, int part_room,
                   uint8_t *sizes, uint8_t *gaps);

    /* The most outcomes that a column with a win has in these rows, which are `stride` apart.
     * They ascend, and the win of row i is in column i. */
    int (*probe)(const uint8_t *cells, size_t stride, const uint32_t *rows, int count, int pegs,
                 int is_naive);

    /* For a row of so many lines: sizes[outcome] = its cells with that outcome, and
     * bits[line * MM_OUTCOMES + outcome] has a bit for each of those in that line. */
    void (*find_outcomes)(const uint8_t *row, size_t lines, int pegs, uint64_t *bits,
                          uint32_t *sizes);
} mm_multiset_kernels;

typedef struct {
    const char *name;
    mm_multiset_kernels multisets;

    /* One row. `planes` holds each peg's symbols, then each symbol's counts, `stride` apart. */
    void (*score)(const mm_scoring *scoring, const uint8_t *code, const uint8_t *planes,
                  size_t stride, size_t width, uint8_t *row);

    /* The rows, `pitch` apart, of `count` codes of 2 to 15 pegs that differ only in the last.
     * NULL where that is no faster than `score`. */
    void (*score_run)(const mm_scoring *scoring, const uint8_t *codes, int count,
                      const uint8_t *planes, size_t stride, size_t width, uint8_t *rows,
                      size_t pitch);

    /* counts[outcome * width + i] = rows with that outcome in column first + i.
     * `counts` has room for the outcomes rounded up to a multiple of 8. */
    void (*count)(const mm_rows *rows, size_t first, size_t width, uint8_t *counts);

    /* parts[i] = distinct non-winning outcomes in column i. Returns the most.
     * It may leave `parts` unfinished once a column has `enough`, which none may exceed. */
    int (*count_parts)(const mm_rows *rows, size_t width, int enough, uint8_t *parts);

    /* gaps[i] = the gap of column i, up to 255, with only the frequent outcomes' excess.
     * Returns the least gap, or the cutoff if that is less. */
    int (*find_gaps)(const mm_rows *rows, size_t width, const mm_gap_rule *rule,
                     const uint8_t *saving, uint8_t *gaps);

    mm_rule_kernels rules;
} mm_kernels;

/* Each is NULL where this build or this processor lacks it. */
const mm_kernels *mm_portable(void);
const mm_kernels *mm_avx2(void);
const mm_kernels *mm_avx512(void);
const mm_kernels *mm_neon(void);

static inline void mm_find_halves(const mm_multiset *multiset, const uint16_t *const *places,
                                  const mm_set *set, mm_found *found, int pegs)
{
    const size_t count = set->count;
    const int16_t reach = set->is_naive ? MM_SLOTS : 1; /* the copies that one peg can match */
    const uint16_t half = (1 << MM_HALF_BITS) - 1;
    int16_t copies[MM_SLOTS];
    for (int slot = 0; slot < MM_SLOTS; slot++)
        copies[slot] = multiset->copies[slot];
    for (size_t first = 0; first < count; first += 32)
        for (size_t i = 0; i < 32; i++) {
            uint16_t row = 0, second = MM_HALF_ROWS, common = 0;
            for (int slot = 0; slot < pegs; slot++) {
                const uint16_t fields = places[slot][first + i];
                const int16_t held = (fields >> 2 * MM_HALF_BITS) * reach;
                row += (slot + 1) * (fields & half);
                second += (slot + 1) * (fields >> MM_HALF_BITS & half);
                common += held < copies[slot] ? held : copies[slot];
            }
            found->rows[first + i] = row;
            found->second_rows[first + i] = second;
            found->commons[first + i] = common;
        }
}

/* Each secret's row in a multiset's cells: its value once the multiset's colours are numbered
 * from 1. Whole runs of 32 are filled, so that this vectorises with no tail. */
static inline void mm_find_rows(const mm_multiset *multiset, const mm_set *set, mm_found *found,
                                int pegs)
{
    const uint16_t *places[MM_SLOTS];
    for (int slot = 0; slot < pegs; slot++)
        places[slot] = set->places + multiset->colors[slot] * MM_SET_STRIDE;
    if (pegs > 4) {
        mm_find_halves(multiset, places, set, found, pegs);
        return;
    }
    for (size_t first = 0; first < (size_t)set->count; first += 32)
        for (size_t i = 0; i < 32; i++) {
            uint16_t tail = 0, row = 0; /* the last slot is added most often */
            for (int slot = pegs - 1; slot >= 0; slot--) {
                tail += places[slot][first + i];
                row += tail;
            }
            found->rows[first + i] = row;
        }
}

/* The distinct symbols of a code and how often each occurs. Returns how many there are. */
static inline int mm_distinct(const uint8_t *code, int pegs, uint8_t *symbols, uint8_t *copies)
{
    int distinct = 0;
    for (int peg = 0; peg < pegs; peg++) {
        int slot = 0;
        while (slot < distinct && symbols[slot] != code[peg])
            slot++;
        if (slot == distinct) {
            symbols[distinct] = code[peg];
            copies[distinct++] = 0;
        }
        copies[slot]++;
    }
    return distinct;
}

#endif
