/* The kernels, written once over the byte-vector operations that avx2.c and neon.c define.
 *
 * v_lookup(table, v_index(x)) is table[x] for x below 16, else 0.
 * v_index may be left out where x is known to be below 16, or to be 128 or more.
 */
#if 4 * V_SIZE > MM_BLOCK
#error "these loops step by four vectors, which must not exceed MM_BLOCK"
#endif

#define EACH_OF_4(step) step(0) step(1) step(2) step(3)
#define NIBBLE_ROWS 15
#define SHORT_PEGS 6

/* Both counts, where `pegs` is a small constant, so that all but the planes stays in
 * registers. A repeated symbol counts at its first peg only, which takes no branch. */
V_INLINE void score_short(const mm_scoring *scoring, const uint8_t *code, const uint8_t *planes,
                          size_t stride, size_t width, uint8_t *row, const int pegs)
{
    const vec offset = v_table(scoring->offset);
    const uint8_t *count_planes[SHORT_PEGS];
    vec wanted[SHORT_PEGS], most[SHORT_PEGS];
    for (int peg = 0; peg < pegs; peg++) {
        int copies = 1, earlier = 0;
        for (int other = 0; other < peg; other++)
            earlier |= code[other] == code[peg];
        for (int other = peg + 1; other < pegs; other++)
            copies += code[other] == code[peg];
        count_planes[peg] = planes + (pegs + code[peg]) * stride;
        wanted[peg] = v_splat(code[peg]);
        most[peg] = v_splat(copies & (earlier - 1));
    }
    for (size_t at = 0; at < width; at += V_SIZE) {
        vec exact = v_splat(0), common = v_splat(0);
        for (int peg = 0; peg < pegs; peg++) {
            exact = v_sub(exact, v_equal(wanted[peg], v_load(planes + peg * stride + at)));
            common = v_add(common, v_min(most[peg], v_load(count_planes[peg] + at)));
        }
        v_store(row + at, v_add(v_lookup(offset, exact), common));
    }
}

V_FUNCTION void score_any(const mm_scoring *scoring, const uint8_t *code, const uint8_t *planes,
                          size_t stride, size_t width, uint8_t *row)
{
    const int pegs = scoring->pegs;
    uint8_t symbols[MM_MAX_PEGS], copies[MM_MAX_PEGS];
    const int distinct = scoring->common_mask ? mm_distinct(code, pegs, symbols, copies) : 0;
    const vec offset = v_table(scoring->offset);
    const uint8_t *peg_planes[MM_MAX_PEGS], *count_planes[MM_MAX_PEGS];
    vec wanted[MM_MAX_PEGS], most[MM_MAX_PEGS];
    for (int peg = 0; peg < pegs; peg++) {
        peg_planes[peg] = planes + peg * stride;
        wanted[peg] = v_splat(code[peg]);
    }
    for (int slot = 0; slot < distinct; slot++) {
        count_planes[slot] = planes + (pegs + symbols[slot]) * stride;
        most[slot] = v_splat(copies[slot]);
    }

    for (size_t at = 0; at < width; at += 4 * V_SIZE) {
#define START(i) vec exact##i = v_splat(0), outcome##i;
        EACH_OF_4(START)
        for (int peg = 0; peg < pegs; peg++) {
            const uint8_t *plane = peg_planes[peg] + at;
#define MATCH(i) exact##i = v_sub(exact##i, v_equal(wanted[peg], v_load(plane + i * V_SIZE)));
            EACH_OF_4(MATCH)
        }
#define LOOK_UP(i) outcome##i = v_lookup(offset, exact##i);
        EACH_OF_4(LOOK_UP)
        if (pegs == 16) { /* the table has no room for the win, and gave 0 */
            const vec win = v_splat(scoring->offset[16]);
#define WIN(i) outcome##i = v_or(outcome##i, v_and(win, v_equal(exact##i, v_splat(16))));
            EACH_OF_4(WIN)
        }
        for (int slot = 0; slot < distinct; slot++) {
            const uint8_t *plane = count_planes[slot] + at;
#define SHARE(i) outcome##i = v_add(outcome##i, v_min(most[slot], v_load(plane + i * V_SIZE)));
            EACH_OF_4(SHARE)
        }
#define FINISH(i) v_store(row + at + i * V_SIZE, outcome##i);
        EACH_OF_4(FINISH)
    }
}

V_FUNCTION void score(const mm_scoring *scoring, const uint8_t *code, const uint8_t *planes,
                      size_t stride, size_t width, uint8_t *row)
{
    const int pegs = scoring->common_mask ? scoring->pegs : 0;
    if (pegs == 4)
        score_short(scoring, code, planes, stride, width, row, 4);
    else if (pegs == 5)
        score_short(scoring, code, planes, stride, width, row, 5);
    else if (pegs == 6)
        score_short(scoring, code, planes, stride, width, row, 6);
    else
        score_any(scoring, code, planes, stride, width, row);
}

V_FUNCTION void score_run(const mm_scoring *scoring, const uint8_t *codes, int count,
                          const uint8_t *planes, size_t stride, size_t width, uint8_t *rows,
                          size_t pitch)
{
    const int pegs = scoring->pegs, last = pegs - 1;
    uint8_t symbols[MM_MAX_PEGS], copies[MM_MAX_PEGS];
    const int distinct = scoring->common_mask ? mm_distinct(codes, last, symbols, copies) : 0;
    const vec offset = v_table(scoring->offset), next_offset = v_table(scoring->offset + 1);
    const vec one = v_splat(scoring->common_mask & 1);
    const uint8_t *count_planes[MM_MAX_RUN];
    vec wanted[MM_MAX_RUN], matched[MM_MAX_RUN];
    for (int code = 0; code < count; code++) {
        const uint8_t symbol = codes[code * pegs + last];
        int earlier = 0;
        for (int peg = 0; peg < last; peg++)
            earlier += codes[peg] == symbol;
        count_planes[code] = planes + (pegs + symbol) * stride;
        wanted[code] = v_splat(symbol);
        matched[code] = v_splat(earlier);
    }

    for (size_t at = 0; at < width; at += 4 * V_SIZE) {
#define START_STEM(i) vec stem##i = v_splat(0), common##i = v_splat(0);
        EACH_OF_4(START_STEM)
        for (int peg = 0; peg < last; peg++) {
            const uint8_t *plane = planes + peg * stride + at;
            const vec symbol = v_splat(codes[peg]);
#define MATCH_STEM(i) stem##i = v_sub(stem##i, v_equal(symbol, v_load(plane + i * V_SIZE)));
            EACH_OF_4(MATCH_STEM)
        }
        for (int slot = 0; slot < distinct; slot++) {
            const uint8_t *plane = planes + (pegs + symbols[slot]) * stride + at;
            const vec most = v_splat(copies[slot]);
#define SHARE_STEM(i) common##i = v_add(common##i, v_min(most, v_load(plane + i * V_SIZE)));
            EACH_OF_4(SHARE_STEM)
        }
        /* The outcome without the last peg, and what it gains if that peg is exact. */
#define WITHOUT_LAST(i)                                                                         \
    const vec gain##i = v_sub(v_lookup(next_offset, stem##i), v_lookup(offset, stem##i));       \
    const vec base##i = v_add(v_lookup(offset, stem##i), common##i);                            \
    const vec ends##i = v_load(planes + last * stride + at + i * V_SIZE);
        EACH_OF_4(WITHOUT_LAST)
        for (int code = 0; code < count; code++) {
            const uint8_t *plane = count_planes[code] + at;
            uint8_t *row = rows + code * pitch + at;
#define WITH_LAST(i)                                                                            \
    {                                                                                           \
        const vec spare = v_sub_saturating(v_load(plane + i * V_SIZE), matched[code]);          \
        const vec exact = v_and(gain##i, v_equal(wanted[code], ends##i));                       \
        v_store(row + i * V_SIZE, v_add(v_add(base##i, exact), v_min(spare, one)));             \
    }
            EACH_OF_4(WITH_LAST)
        }
    }
}

/* Four tables that turn each of eight outcomes into a 1 in its own nibble. */
V_INLINE void nibble_tables(const uint8_t *outcomes, vec *tables)
{
    for (int pair = 0; pair < 4; pair++) {
        uint8_t table[16] = {0};
        table[outcomes[2 * pair]] = 0x01;
        table[outcomes[2 * pair + 1]] = 0x10;
        tables[pair] = v_table(table);
    }
}

/* Count eight outcomes, each `base` above its place in the tables, in one vector of columns. */
V_INLINE void count_eight(const mm_rows *rows, size_t at, const vec *tables, int base, vec *counts)
{
    const vec shift = v_splat((uint8_t)base), low = v_splat(0x0F);
    for (int slot = 0; slot < 8; slot++)
        counts[slot] = v_splat(0);
    for (int first = 0; first < rows->count; first += NIBBLE_ROWS) {
        const int end = first + NIBBLE_ROWS < rows->count ? first + NIBBLE_ROWS : rows->count;
#define CLEAR(i) vec pair##i = v_splat(0);
        EACH_OF_4(CLEAR)
        for (int row = first; row < end; row++) {
            const vec index = v_index(v_sub(v_load(rows->rows[row] + at), shift));
#define TALLY(i) pair##i = v_add(pair##i, v_lookup(tables[i], index));
            EACH_OF_4(TALLY)
        }
#define FLUSH(i)                                                                                \
    counts[2 * i] = v_add(counts[2 * i], v_and(pair##i, low));                                  \
    counts[2 * i + 1] = v_add(counts[2 * i + 1], v_high_nibble(pair##i));
        EACH_OF_4(FLUSH)
    }
}

/* The rows that have an outcome of `least` or more in one vector of columns. `kept` holds
 * their list, and may be the list that they come from. */
V_INLINE mm_rows rows_reaching(const mm_rows *rows, size_t at, int least, const uint8_t **kept)
{
    mm_rows reaching = {kept, 0, rows->win};
    for (int row = 0; row < rows->count; row++) {
        const uint8_t *cells = rows->rows[row];
        kept[reaching.count] = cells;
        reaching.count += v_any_below(v_sub(v_splat(255), v_load(cells + at)), 256 - least);
    }
    return reaching;
}

V_FUNCTION void count(const mm_rows *rows, size_t first, size_t width, uint8_t *counts)
{
    static const uint8_t in_order[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint8_t *kept[MM_MAX_ROWS];
    vec tables[4], eight[8];
    nibble_tables(in_order, tables);
    for (size_t at = 0; at < width; at += V_SIZE) {
        mm_rows local = *rows;
        for (int base = 0; base <= local.win; base += 8) {
            if (base >= 16) /* many exact matches are rare, so few rows have anything to add */
                local = rows_reaching(&local, first + at, base, kept);
            count_eight(&local, first + at, tables, base, eight);
            for (int slot = 0; slot < 8; slot++)
                v_store(counts + (base + slot) * width + at, eight[slot]);
        }
    }
}

/* A table that turns the non-winning outcomes from `base` on, at places `first` to
 * `first` + 7, into one bit each. */
V_INLINE vec bit_table(int base, int first, int win)
{
    uint8_t table[16] = {0};
    for (int bit = 0; bit < 8 && base + first + bit < win; bit++)
        table[first + bit] = (uint8_t)(1 << bit);
    return v_table(table);
}

/* Count the distinct outcomes among those from `base` on, eight to a table. `tables` and
 * `lanes` (vectors at a time) are constants, so each call site gets a loop held in registers. */
V_INLINE int count_some_parts(const mm_rows *rows, size_t width, int enough, uint8_t *parts,
                              int base, int tables, int lanes)
{
    const mm_rows local = *rows;
    const int alone = tables == 2 && lanes == 4; /* no outcome is above 15 */
    const vec shift = v_splat(base), sixteen = v_splat(16), all = v_splat(255);
    vec bits[4], most = v_splat(0);
    for (int table = 0; table < tables; table++)
        bits[table] = bit_table(base + table / 2 * 16, table % 2 * 8, local.win);
    for (size_t at = 0; at < width; at += lanes * V_SIZE) {
        vec seen[4][4];
        for (int lane = 0; lane < lanes; lane++)
            for (int table = 0; table < tables; table++)
                seen[lane][table] = v_splat(0);
        for (int row = 0; row < local.count; row++)
            for (int lane = 0; lane < lanes; lane++) {
                const vec outcome = v_load(local.rows[row] + at + lane * V_SIZE);
                const vec shifted = tables > 2 ? outcome : v_sub(outcome, shift);
                const vec low = alone ? outcome : v_index(shifted);
                for (int table = 0; table < tables; table++) {
                    const vec index = table < 2 ? low : v_sub(outcome, sixteen);
                    seen[lane][table] = v_or(seen[lane][table], v_lookup(bits[table], index));
                }
            }
        for (int lane = 0; lane < lanes; lane++) {
            vec sum = base ? v_load(parts + at + lane * V_SIZE) : v_splat(0);
            for (int table = 0; table < tables; table++)
                sum = v_add(sum, bits_in(seen[lane][table]));
            v_store(parts + at + lane * V_SIZE, sum);
            most = v_max(most, sum);
        }
        if (v_any_below(v_sub(all, most), 256 - enough))
            break;
    }
    return 255 - v_least(v_sub(all, most));
}

V_FUNCTION int count_parts(const mm_rows *rows, size_t width, int enough, uint8_t *parts)
{
    int most = 0;
    if (rows->win < 16)
        return count_some_parts(rows, width, enough, parts, 0, 2, 4);
    if (rows->win < 24)
        return count_some_parts(rows, width, enough, parts, 0, 3, 2);
    if (rows->win < 32)
        return count_some_parts(rows, width, enough, parts, 0, 4, 2);
    for (int base = 0; base < rows->win && most < enough; base += 16)
        most = count_some_parts(rows, width, enough, parts, base, 2, 2);
    return most;
}

V_FUNCTION int find_gaps(const mm_rows *rows, size_t width, const mm_gap_rule *rule,
                         const uint8_t *saving, uint8_t *gaps)
{
    const vec best_saving = v_splat(rule->best_saving), part_room = v_splat(rule->part_room);
    const mm_rows local = *rows;
    int cutoff = rule->cutoff, least = rule->cutoff;
    vec tables[4], eight[8];
    nibble_tables(rule->frequent, tables);
    for (size_t at = 0; at < width && least > rule->enough; at += V_SIZE) {
        vec sum = v_sub_saturating(best_saving, v_load(saving + at));
        if (v_any_below(sum, cutoff)) {
            count_eight(&local, at, tables, 0, eight);
            for (int slot = 0; slot < 8; slot++)
                sum = v_add_saturating(sum, v_sub_saturating(eight[slot], part_room));
            if (v_any_below(sum, least))
                least = v_least(sum);
            if (rule->enough >= 0)
                cutoff = least;
        }
        v_store(gaps + at, sum);
    }
    return least;
}
