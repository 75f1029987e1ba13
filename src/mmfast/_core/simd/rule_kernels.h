/* The kernels for feedback that is not symmetric: naive counts, marks, and many outcomes. */
#ifndef MMFAST_RULE_KERNELS_H
#define MMFAST_RULE_KERNELS_H

/* The columns of a tile. Two neighbouring cache lines come from memory nearly as fast as one.
 * The scoring kernels' widths are multiples of MM_LINE. */
#define MM_TILE 128
#define MM_MOST_MARKS 5  /* in a byte */
#define MM_WINDOW 16     /* outcomes */
#define MM_MOST_WINDOWS 8
#define MM_MOST_PAIRED 32 /* secrets, where there are no windows */

/* Some secrets of a matrix that is stored in tiles of columns. */
typedef struct {
    const uint8_t *cells;    /* [(tile * height + secret) * MM_TILE + column in the tile] */
    const uint8_t *most;     /* by column: it has no more distinct outcomes than this */
    const uint32_t *secrets;
    size_t count;            /* of those secrets */
    size_t height;
} mm_tiled_set;

typedef struct {
    /* As `score`, but a peg of the guess is in common if its symbol is anywhere in the secret.
     * The code is the guess or else the secret, and the planes hold the other. */
    void (*score_present)(const mm_scoring *scoring, const uint8_t *code, int is_guess,
                          const uint8_t *planes, size_t stride, size_t width, uint8_t *row);

    /* The marks, in base 3, of up to MM_MOST_MARKS pegs of a guess, from `first` on. */
    void (*score_marks)(const uint8_t *guess, int pegs, int first, const uint8_t *planes,
                        size_t stride, size_t width, uint8_t *row);

    /* parts[column] = a bound on its distinct outcomes, tile by tile from `first`. Stops at a
     * tile with a bound above `limit`, and returns that tile, or else `end`.
     *
     * The outcomes below `windows` * MM_WINDOW are told apart, and every other cell counts as
     * a part of its own. With no windows, all are told apart by comparing the secrets in pairs.
     * No bound is above `most`. In a tile where that is nowhere above `limit`, it is the bound. */
    size_t (*bound_parts)(const mm_tiled_set *set, size_t first, size_t end, int windows,
                          int limit, uint8_t *parts);

    /* Sums, for each column, the weights of the secrets whose outcome an earlier secret has too.
     * repeats[column] = that sum divided by 256, up to 255. It is 255 as well where `most` is
     * not above `limit`. Stops at a tile with a figure below 255, and returns that tile, or else
     * `end`. Windows are as in `bound_parts`, so a sum may be too low but never too high. */
    size_t (*weigh_repeats)(const mm_tiled_set *set, const uint16_t *weights, size_t first,
                            size_t end, int windows, int limit, uint8_t *repeats);
} mm_rule_kernels;

#define MM_RULE_KERNELS {score_present, score_marks, bound_parts, weigh_repeats}

/* A peg of the guess is misplaced if the secret has more copies of its symbol than go to the
 * `earlier` pegs, whether exact or not, and to those of the `later` ones that are exact. */
typedef struct {
    int earlier, later_count;
    uint8_t later[MM_MAX_PEGS];
} mm_twins;

static inline void mm_find_twins(const uint8_t *guess, int pegs, int peg, mm_twins *twins)
{
    twins->earlier = twins->later_count = 0;
    for (int other = 0; other < peg; other++)
        twins->earlier += guess[other] == guess[peg];
    for (int other = peg + 1; other < pegs; other++) {
        twins->later[twins->later_count] = (uint8_t)other;
        twins->later_count += guess[other] == guess[peg];
    }
}

#endif
