/* The kernels of rule_kernels.h in plain C, for portable.c. */
#include "../intrinsics.h"

static void score_present(const mm_scoring *scoring, const uint8_t *code, int is_guess,
                          const uint8_t *planes, size_t stride, size_t width, uint8_t *row)
{
    const uint8_t pegs = scoring->pegs;
    uint8_t symbols[MM_MAX_PEGS], copies[MM_MAX_PEGS];
    const int distinct = mm_distinct(code, pegs, symbols, copies);
    for (size_t at = 0; at < width; at += LANES) {
        uint8_t exact[LANES] = {0}, outcome[LANES] = {0};
        for (int peg = 0; peg < pegs; peg++) {
            const uint8_t *plane = planes + peg * stride + at, symbol = code[peg];
            EACH_LANE exact[lane] += plane[lane] == symbol;
        }
        for (int slot = 0; slot < distinct; slot++) {
            const uint8_t *plane = planes + (pegs + symbols[slot]) * stride + at;
            const uint8_t gain = copies[slot];
            if (is_guess)
                EACH_LANE outcome[lane] += plane[lane] ? gain : 0;
            else
                EACH_LANE outcome[lane] += plane[lane];
        }
        for (uint8_t matches = 1; matches <= pegs; matches++) {
            const uint8_t offset = scoring->offset[matches];
            EACH_LANE outcome[lane] += exact[lane] == matches ? offset : 0;
        }
        memcpy(row + at, outcome, LANES);
    }
}

static void score_marks(const uint8_t *guess, int pegs, int first, const uint8_t *planes,
                        size_t stride, size_t width, uint8_t *row)
{
    memset(row, 0, width);
    for (int peg = first; peg < pegs && peg < first + MM_MOST_MARKS; peg++) {
        const uint8_t symbol = guess[peg];
        mm_twins twins;
        mm_find_twins(guess, pegs, peg, &twins);
        for (size_t at = 0; at < width; at += LANES) {
            const uint8_t *symbols = planes + peg * stride + at;
            const uint8_t *counts = planes + (pegs + symbol) * stride + at;
            uint8_t taken[LANES], mark[LANES];
            memset(taken, twins.earlier, LANES);
            for (int twin = 0; twin < twins.later_count; twin++) {
                const uint8_t *plane = planes + twins.later[twin] * stride + at;
                EACH_LANE taken[lane] += plane[lane] == symbol;
            }
            EACH_LANE mark[lane] = counts[lane] > taken[lane];
            EACH_LANE mark[lane] = symbols[lane] == symbol ? 2 : mark[lane];
            EACH_LANE row[at + lane] = (uint8_t)(3 * row[at + lane] + mark[lane]);
        }
    }
}

static void parts_by_pairs(const mm_tiled_set *set, const uint8_t *cells, uint8_t *parts)
{
    uint8_t rows[MM_MOST_PAIRED][LANES], sum[LANES] = {0};
    for (size_t i = 0; i < set->count; i++) {
        uint8_t is_repeat[LANES] = {0};
        memcpy(rows[i], cells + (size_t)set->secrets[i] * MM_TILE, LANES);
        for (size_t j = 0; j < i; j++)
            EACH_LANE is_repeat[lane] |= rows[i][lane] == rows[j][lane];
        EACH_LANE sum[lane] += !is_repeat[lane];
    }
    memcpy(parts, sum, LANES);
}

static void parts_by_windows(const mm_tiled_set *set, const uint8_t *cells, int windows,
                             uint8_t *parts)
{
    const uint8_t told_apart = (uint8_t)(windows * MM_WINDOW);
    uint8_t seen[256][LANES], sum[LANES] = {0};
    memset(seen, 0, told_apart * LANES); /* the rest is written, but never read */
    for (size_t i = 0; i < set->count; i++) {
        const uint8_t *row = cells + (size_t)set->secrets[i] * MM_TILE;
        EACH_LANE sum[lane] += (row[lane] >= told_apart) & (sum[lane] < 255);
        EACH_LANE seen[row[lane]][lane] = 1;
    }
    for (int outcome = 0; outcome < told_apart; outcome++)
        EACH_LANE sum[lane] += seen[outcome][lane] & (sum[lane] < 255);
    memcpy(parts, sum, LANES);
}

static inline int most_of(const uint8_t *tile)
{
    uint8_t most = 0;
    for (int i = 0; i < MM_TILE; i++)
        most = tile[i] > most ? tile[i] : most;
    return most;
}

static size_t bound_parts(const mm_tiled_set *set, size_t tile, size_t end, int windows, int limit,
                          uint8_t *parts)
{
    for (; tile < end; tile++) {
        const uint8_t *cells = set->cells + tile * set->height * MM_TILE;
        const uint8_t *most = set->most + tile * MM_TILE;
        uint8_t *bounds = parts + tile * MM_TILE;
        memcpy(bounds, most, MM_TILE);
        if (most_of(most) <= limit)
            continue;
        for (size_t at = 0; at < MM_TILE; at += LANES) {
            uint8_t bound[LANES];
            for (size_t i = 0; i < set->count; i++)
                mm_prefetch(cells + (set->height + set->secrets[i]) * MM_TILE + at);
            if (windows)
                parts_by_windows(set, cells + at, windows, bound);
            else
                parts_by_pairs(set, cells + at, bound);
            EACH_LANE bounds[at + lane] = lesser(most[at + lane], bound[lane]);
        }
        if (most_of(bounds) > limit)
            break;
    }
    return tile;
}

static void sum_repeats(const mm_tiled_set *set, const uint16_t *weights, const uint8_t *cells,
                        int windows, uint8_t *repeats)
{
    const int told_apart = windows ? windows * MM_WINDOW : 256;
    uint8_t seen[256][LANES], is_repeat[LANES];
    uint32_t sum[LANES] = {0};
    memset(seen, 0, sizeof(seen));
    for (size_t i = 0; i < set->count; i++) {
        const uint8_t *row = cells + (size_t)set->secrets[i] * MM_TILE;
        EACH_LANE {
            is_repeat[lane] = seen[row[lane]][lane];
            seen[row[lane]][lane] = row[lane] < told_apart;
        }
        EACH_LANE sum[lane] += is_repeat[lane] && sum[lane] <= UINT16_MAX ? weights[i] : 0;
    }
    EACH_LANE repeats[lane] = sum[lane] <= UINT16_MAX ? (uint8_t)(sum[lane] >> 8) : 255;
}

static size_t weigh_repeats(const mm_tiled_set *set, const uint16_t *weights, size_t tile,
                            size_t end, int windows, int limit, uint8_t *repeats)
{
    for (; tile < end; tile++) {
        const uint8_t *most = set->most + tile * MM_TILE;
        uint8_t *sums = repeats + tile * MM_TILE;
        const uint8_t *cells = set->cells + tile * set->height * MM_TILE;
        uint8_t least = 255;
        for (size_t at = 0; at < MM_TILE; at += LANES) {
            if (most_of(most) > limit)
                sum_repeats(set, weights, cells + at, windows, sums + at);
            EACH_LANE sums[at + lane] = most[at + lane] > limit ? sums[at + lane] : 255;
            least = lesser(least, (uint8_t)least_of(sums + at));
        }
        if (least < 255)
            break;
    }
    return tile;
}
