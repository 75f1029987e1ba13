/* The kernels of the multiset scan in plain C, over portable.c's blocks. */

static int group(const mm_rows *rows, size_t width, const mm_groups *groups)
{
    const int pegs = rows->win;
    const uint8_t last_parts = (uint8_t)groups->last_parts;
    uint8_t block[MM_MAX_ROWS][LANES], size[LANES], most = 0;
    for (size_t at = 0; at < width; at += LANES) {
        uint8_t parts[LANES] = {0}, saving[LANES];
        gather(rows, at, block);
        for (int common = 0; common <= pegs; common++) {
            const uint8_t outcomes = common < pegs ? (uint8_t)(common + 1) : last_parts;
            count_one(block, rows->count, (uint8_t)common, size);
            memcpy(groups->sizes + common * width + at, size, LANES);
            EACH_LANE parts[lane] += lesser(size[lane], outcomes);
        }
        EACH_LANE saving[lane] = parts[lane] + (size[lane] > 0) + (size[lane] > last_parts);
        EACH_LANE most = saving[lane] > most ? saving[lane] : most;
        memcpy(groups->parts + at, parts, LANES);
        memcpy(groups->saving + at, saving, LANES);
    }
    return most;
}

static int win_of(const mm_set *set) { return MM_WIN(set->pegs) + set->is_naive; }

static int best_value(uint8_t (*block)[LANES], int rows, int win_value, int win)
{
    uint8_t size[LANES], value[LANES] = {0}, most = 0;
    for (int outcome = 0; outcome <= win; outcome++) {
        const uint8_t worth = (uint8_t)(outcome < win ? 2 : win_value);
        count_one(block, rows, (uint8_t)outcome, size);
        EACH_LANE value[lane] += size[lane] ? worth : 0;
    }
    EACH_LANE most = value[lane] > most ? value[lane] : most;
    return most;
}

static void gather_arrangements(const mm_multiset *multiset, const mm_set *set, int at,
                                uint8_t (*block)[LANES])
{
    const uint8_t *cells = multiset->cells + at;
    const uint8_t pegs = (uint8_t)set->pegs, is_naive = (uint8_t)set->is_naive;
    mm_found found;
    if (set->pegs == 4) /* a constant lets each call vectorise */
        mm_find_rows(multiset, set, &found, 4);
    else
        mm_find_rows(multiset, set, &found, 6);
    for (int row = 0; row < set->count; row++)
        memcpy(block[row], cells + found.rows[row] * multiset->stride, LANES);
    for (int row = 0; row < set->count && set->pegs > 4; row++) {
        uint8_t exact[LANES];
        memcpy(exact, cells + found.second_rows[row] * multiset->stride, LANES);
        EACH_LANE exact[lane] += block[row][lane];
        EACH_LANE block[row][lane] = (uint8_t)MM_OFFSET(exact[lane], pegs, is_naive);
        EACH_LANE block[row][lane] += (uint8_t)found.commons[row];
    }
}

static int best_score(const mm_multiset *multiset, const mm_set *set, int win_value)
{
    uint8_t block[MM_MAX_ROWS][LANES];
    int most = 0;
    for (int at = 0; at < multiset->count; at += LANES) {
        gather_arrangements(multiset, set, at, block);
        const int value = best_value(block, set->count, win_value, win_of(set));
        most = value > most ? value : most;
    }
    return most;
}

static int measure(const mm_multiset *multiset, const mm_set *set, int best_saving, int part_room,
                   uint8_t *sizes, uint8_t *gaps)
{
    uint8_t block[MM_MAX_ROWS][LANES], size[LANES], least = 255;
    for (int at = 0; at < multiset->count; at += LANES) {
        uint8_t parts[LANES] = {0}, sum[LANES] = {0};
        gather_arrangements(multiset, set, at, block);
        for (int outcome = 0; outcome <= win_of(set); outcome++) {
            count_one(block, set->count, (uint8_t)outcome, size);
            memcpy(sizes + outcome * multiset->stride + at, size, LANES);
            EACH_LANE parts[lane] += size[lane] != 0;
            EACH_LANE sum[lane] += size[lane] - lesser(size[lane], (uint8_t)part_room);
        }
        EACH_LANE {
            const uint8_t saving = lesser((uint8_t)best_saving, parts[lane] + size[lane]);
            sum[lane] += lesser((uint8_t)(best_saving - saving), (uint8_t)~sum[lane]);
        }
        least = lesser(least, (uint8_t)least_of(sum));
        memcpy(gaps + at, sum, LANES);
    }
    return least;
}

/* The other columns are not worth reading without a shuffle. */
static int probe(const uint8_t *cells, size_t stride, const uint32_t *rows, int count, int pegs,
                 int is_naive)
{
    int most = 0;
    (void)pegs, (void)is_naive;
    for (int column = 0; column < count && most < count; column++) {
        uint32_t seen = 0;
        int outcomes = 0;
        for (int row = 0; row < count; row++) {
            const uint32_t bit = 1u << cells[rows[row] * stride + rows[column]];
            outcomes += !(seen & bit);
            seen |= bit;
        }
        most = outcomes > most ? outcomes : most;
    }
    return most;
}

static void find_outcomes(const uint8_t *row, size_t lines, int pegs, uint64_t *bits,
                          uint32_t *sizes)
{
    memset(sizes, 0, (MM_WIN(pegs) + 2) * sizeof *sizes);
    memset(bits, 0, lines * MM_OUTCOMES * sizeof *bits);
    for (size_t i = 0; i < lines * MM_LINE; i++)
        if (row[i] <= MM_WIN(pegs) + 1) {
            bits[i / MM_LINE * MM_OUTCOMES + row[i]] |= (uint64_t)1 << i % MM_LINE;
            sizes[row[i]]++;
        }
}

#define MM_MULTISET_KERNELS {group, best_score, measure, probe, find_outcomes}
