/* The scoring kernels of rule_kernels.h, over the vector operations that vector_loops.h uses. */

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
