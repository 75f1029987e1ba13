/* The kernels of rule_kernels.h, over the vector operations that vector_loops.h uses. */
#include "../intrinsics.h"

V_FUNCTION void score_present(const mm_scoring *scoring, const uint8_t *code, int is_guess,
                              const uint8_t *planes, size_t stride, size_t width, uint8_t *row)
{
    const int pegs = scoring->pegs;
    uint8_t symbols[MM_MAX_PEGS], copies[MM_MAX_PEGS];
    const int distinct = mm_distinct(code, pegs, symbols, copies);
    const vec offset = v_table(scoring->offset), zero = v_splat(0);
    const vec sixteen = v_splat(16), longest_win = v_splat(scoring->offset[16]);
    vec wanted[MM_MAX_PEGS], gain[MM_MAX_PEGS];
    for (int peg = 0; peg < pegs; peg++)
        wanted[peg] = v_splat(code[peg]);
    for (int slot = 0; slot < distinct; slot++)
        gain[slot] = v_splat(copies[slot]);
    for (size_t at = 0; at < width; at += V_SIZE) {
        vec exact = zero;
        for (int peg = 0; peg < pegs; peg++)
            exact = v_sub(exact, v_equal(wanted[peg], v_load(planes + peg * stride + at)));
        vec outcome = v_or(v_lookup(offset, v_index(exact)),
                           v_and(longest_win, v_equal(exact, sixteen)));
        for (int slot = 0; slot < distinct; slot++) {
            const vec held = v_load(planes + (pegs + symbols[slot]) * stride + at);
            outcome = v_add(outcome,
                            is_guess ? v_sub_saturating(gain[slot], v_equal(held, zero)) : held);
        }
        v_store(row + at, outcome);
    }
}

V_FUNCTION void score_marks(const uint8_t *guess, int pegs, int first, const uint8_t *planes,
                            size_t stride, size_t width, uint8_t *row)
{
    const vec one = v_splat(1), two = v_splat(2);
    for (int peg = first; peg < pegs && peg < first + MM_MOST_MARKS; peg++) {
        const uint8_t *symbols = planes + peg * stride;
        const uint8_t *counts = planes + (pegs + guess[peg]) * stride;
        mm_twins twins;
        mm_find_twins(guess, pegs, peg, &twins);
        const vec symbol = v_splat(guess[peg]), earlier = v_splat(twins.earlier);
        for (size_t at = 0; at < width; at += V_SIZE) {
            vec taken = earlier;
            for (int twin = 0; twin < twins.later_count; twin++)
                taken = v_sub(taken,
                              v_equal(symbol, v_load(planes + twins.later[twin] * stride + at)));
            const vec spare = v_min(one, v_sub_saturating(v_load(counts + at), taken));
            const vec mark = v_max(spare, v_and(two, v_equal(symbol, v_load(symbols + at))));
            const vec before = peg > first ? v_load(row + at) : v_splat(0);
            v_store(row + at, v_add(v_add(before, before), v_add(before, mark)));
        }
    }
}

V_INLINE int any_above(vec value, int limit)
{
    return v_any_below(v_sub(v_splat(255), value), 255 - limit);
}

/* Each of these bounds one vector of columns, and fetches the same cells of the next tile,
 * for which there must be room even after the last. */
V_INLINE vec parts_by_pairs(const mm_tiled_set *set, const uint8_t *cells, size_t ahead)
{
    vec rows[MM_MOST_PAIRED], parts = v_splat(set->count);
    for (size_t i = 0; i < set->count; i++) {
        const uint8_t *line = cells + (size_t)set->secrets[i] * MM_TILE;
        const vec row = v_load(line);
        vec is_repeat = v_splat(0);
        mm_prefetch(line + ahead);
        for (size_t j = 0; j < i; j++)
            is_repeat = v_or(is_repeat, v_equal(row, rows[j]));
        parts = v_add(parts, is_repeat);
        rows[i] = row;
    }
    return parts;
}

/* `windows` is a constant, so that the bits stay in registers. */
V_INLINE vec parts_by_windows(const mm_tiled_set *set, const uint8_t *cells, size_t ahead,
                              const int windows)
{
    const vec low = bit_table(0, 0, 16), high = bit_table(0, 8, 16), one = v_splat(1);
    const vec step = v_splat(MM_WINDOW), last = v_splat(windows * MM_WINDOW - 1);
    vec seen[2 * MM_MOST_WINDOWS], parts = v_splat(0);
    for (int half = 0; half < 2 * windows; half++)
        seen[half] = v_splat(0);
    for (size_t i = 0; i < set->count; i++) {
        const uint8_t *line = cells + (size_t)set->secrets[i] * MM_TILE;
        vec row = v_load(line);
        mm_prefetch(line + ahead);
        parts = v_add_saturating(parts, v_min(one, v_sub_saturating(row, last)));
        for (int window = 0; window < windows; window++) {
            const vec index = v_index(row);
            seen[2 * window] = v_or(seen[2 * window], v_lookup(low, index));
            seen[2 * window + 1] = v_or(seen[2 * window + 1], v_lookup(high, index));
            row = v_sub(row, step);
        }
    }
    for (int half = 0; half < 2 * windows; half++)
        parts = v_add_saturating(parts, count_bits(seen[half]));
    return parts;
}

V_INLINE size_t bound_tiles(const mm_tiled_set *given, size_t tile, size_t end, const int windows,
                            int limit, uint8_t *parts)
{
    const mm_tiled_set set = *given;
    const size_t size = set.height * MM_TILE;
    for (; tile < end; tile++) {
        vec most = v_splat(0);
        for (size_t at = 0; at < MM_TILE; at += V_SIZE)
            most = v_max(most, v_load(set.most + tile * MM_TILE + at));
        const int is_read = any_above(most, limit);
        most = v_splat(0);
        for (size_t at = 0; at < MM_TILE; at += V_SIZE) {
            const uint8_t *cells = set.cells + tile * size + at;
            const size_t column = tile * MM_TILE + at;
            vec bound = v_load(set.most + column);
            if (is_read)
                bound = v_min(bound, windows ? parts_by_windows(&set, cells, size, windows)
                                             : parts_by_pairs(&set, cells, size));
            v_store(parts + column, bound);
            most = v_max(most, bound);
        }
        if (any_above(most, limit))
            break;
    }
    return tile;
}

/* Calls a loop with the windows as a constant, for which it is compiled anew. */
#define BY_WINDOWS(windows, call)                                                                  \
    ((windows) == 0   ? call(0)                                                                    \
     : (windows) == 1 ? call(1)                                                                    \
     : (windows) == 2 ? call(2)                                                                    \
     : (windows) == 3 ? call(3)                                                                    \
     : (windows) == 4 ? call(4)                                                                    \
     : (windows) == 5 ? call(5)                                                                    \
     : (windows) == 6 ? call(6)                                                                    \
     : (windows) == 7 ? call(7)                                                                    \
                      : call(MM_MOST_WINDOWS))

V_FUNCTION size_t bound_parts(const mm_tiled_set *set, size_t first, size_t end, int windows,
                              int limit, uint8_t *parts)
{
#define BOUND_TILES(windows) bound_tiles(set, first, end, windows, limit, parts)
    return BY_WINDOWS(windows, BOUND_TILES);
}

/* The high byte of each column's sum of weights. The sum is kept as two vectors of bytes, so
 * that this needs no operation on wider numbers. */
V_INLINE vec repeats_of(const mm_tiled_set *set, const uint16_t *weights, const uint8_t *cells,
                        size_t ahead, const int windows)
{
    const vec low_bits = bit_table(0, 0, 16), high_bits = bit_table(0, 8, 16);
    const vec zero = v_splat(0), one = v_splat(1), all = v_splat(255);
    vec rows[MM_MOST_PAIRED], seen[2 * MM_MOST_WINDOWS], low = zero, high = zero;
    for (int half = 0; half < 2 * windows; half++)
        seen[half] = zero;
    for (size_t i = 0; i < set->count; i++) {
        const uint8_t *line = cells + (size_t)set->secrets[i] * MM_TILE;
        vec row = v_load(line), is_repeat = zero;
        mm_prefetch(line + ahead);
        if (!windows) {
            for (size_t j = 0; j < i; j++)
                is_repeat = v_or(is_repeat, v_equal(row, rows[j]));
            rows[i] = row;
        }
        for (int window = 0; window < windows; window++) {
            const vec index = v_index(row);
            for (int half = 0; half < 2; half++) {
                const vec bit = v_lookup(half ? high_bits : low_bits, index);
                is_repeat = v_or(is_repeat, v_and(seen[2 * window + half], bit));
                seen[2 * window + half] = v_or(seen[2 * window + half], bit);
            }
            row = v_sub(row, v_splat(MM_WINDOW));
        }
        if (windows)
            is_repeat = v_sub(zero, v_min(is_repeat, one));
        const vec more = v_and(is_repeat, v_splat(weights[i] & 255));
        const vec carry = v_min(one, v_sub_saturating(more, v_sub(all, low)));
        low = v_add(low, more);
        high = v_add_saturating(v_add_saturating(high, carry),
                                v_and(is_repeat, v_splat(weights[i] >> 8)));
        /* The heaviest secrets come first, so most columns are full long before the end. */
        if (i % 4 == 3 && !v_any_below(high, 255))
            break;
    }
    return high;
}

V_INLINE size_t weigh_tiles(const mm_tiled_set *given, const uint16_t *weights, size_t tile,
                            size_t end, const int windows, int limit, uint8_t *repeats)
{
    const mm_tiled_set set = *given;
    const size_t size = set.height * MM_TILE;
    for (; tile < end; tile++) {
        vec least = v_splat(255);
        for (size_t at = 0; at < MM_TILE; at += V_SIZE) {
            const uint8_t *cells = set.cells + tile * size + at;
            const size_t column = tile * MM_TILE + at;
            vec sum = v_equal(v_splat(0), v_sub_saturating(v_load(set.most + column),
                                                           v_splat(limit)));
            if (v_any_below(sum, 255))
                sum = v_or(sum, repeats_of(&set, weights, cells, size, windows));
            v_store(repeats + column, sum);
            least = v_min(least, sum);
        }
        if (v_any_below(least, 255))
            break;
    }
    return tile;
}

V_FUNCTION size_t weigh_repeats(const mm_tiled_set *set, const uint16_t *weights, size_t first,
                                size_t end, int windows, int limit, uint8_t *repeats)
{
#define WEIGH_TILES(windows) weigh_tiles(set, weights, first, end, windows, limit, repeats)
    return BY_WINDOWS(windows, WEIGH_TILES);
}
