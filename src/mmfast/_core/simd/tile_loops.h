/* The kernels that read tiles, over the operations and helpers of multiset_loops.h. */
#include "../intrinsics.h"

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
    const vec low = v_table(LOW_BITS), high = v_table(HIGH_BITS), one = v_splat(1);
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
        parts = v_add_saturating(parts, bits_in(seen[half]));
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
    const vec low_bits = v_table(LOW_BITS), high_bits = v_table(HIGH_BITS);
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
