from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "kernels.h" nogil:  # which says what each field holds
    enum:
        MM_BLOCK
        MM_MAX_PEGS
        MM_MAX_ROWS
        MM_MAX_RUN
        MM_FREQUENT
        MM_SLOTS
        MM_LINE
        MM_MAX_ARRANGEMENTS
        MM_SET_STRIDE
        MM_OUTCOMES
        MM_HALF_ROWS
        MM_HALF_BITS

    ctypedef struct mm_scoring:
        uint8_t offset[17]
        uint8_t common_mask
        uint8_t pegs

    enum:
        MM_TILE
        MM_MOST_MARKS
        MM_WINDOW
        MM_MOST_WINDOWS
        MM_MOST_PAIRED

    ctypedef struct mm_tiled_set:
        const uint8_t* cells
        const uint8_t* most
        const uint32_t* secrets
        size_t count
        size_t height

    ctypedef struct mm_rule_kernels:
        void (*score_present)(const mm_scoring*, const uint8_t*, int, const uint8_t*, size_t,
                              size_t, uint8_t*) noexcept nogil
        void (*score_marks)(const uint8_t*, int, int, const uint8_t*, size_t, size_t,
                            uint8_t*) noexcept nogil
        size_t (*bound_parts)(const mm_tiled_set*, size_t, size_t, int, int,
                              uint8_t*) noexcept nogil
        size_t (*weigh_repeats)(const mm_tiled_set*, const uint16_t*, size_t, size_t, int, int,
                                uint8_t*) noexcept nogil

    ctypedef struct mm_rows:
        const uint8_t** rows
        int count
        int win

    ctypedef struct mm_gap_rule:
        uint8_t frequent[8]
        uint8_t part_room
        uint8_t best_saving
        int cutoff
        int enough

    ctypedef struct mm_multiset:
        const uint8_t* cells
        uint16_t stride
        uint16_t count
        uint8_t colors[MM_SLOTS]
        uint8_t copies[MM_SLOTS]

    ctypedef struct mm_set:
        const uint16_t* places
        int count
        int pegs
        int is_naive

    ctypedef struct mm_groups:
        uint8_t* sizes
        uint8_t* parts
        uint8_t* saving
        int last_parts

    ctypedef struct mm_multiset_kernels:
        int (*group)(const mm_rows*, size_t, const mm_groups*) noexcept nogil
        int (*best_score)(const mm_multiset*, const mm_set*, int) noexcept nogil
        int (*measure)(const mm_multiset*, const mm_set*, int, int, uint8_t*,
                       uint8_t*) noexcept nogil
        int (*probe)(const uint8_t*, size_t, const uint32_t*, int, int, int) noexcept nogil
        void (*find_outcomes)(const uint8_t*, size_t, int, uint64_t*, uint32_t*) noexcept nogil

    ctypedef struct mm_kernels:
        const char* name
        mm_multiset_kernels multisets
        void (*score)(const mm_scoring*, const uint8_t*, const uint8_t*, size_t, size_t,
                      uint8_t*) noexcept nogil
        void (*score_run)(const mm_scoring*, const uint8_t*, int, const uint8_t*, size_t, size_t,
                          uint8_t*, size_t) noexcept nogil
        void (*count)(const mm_rows*, size_t, size_t, uint8_t*) noexcept nogil
        int (*count_parts)(const mm_rows*, size_t, int, uint8_t*) noexcept nogil
        int (*find_gaps)(const mm_rows*, size_t, const mm_gap_rule*, const uint8_t*,
                         uint8_t*) noexcept nogil
        mm_rule_kernels rules


cdef const mm_kernels* simd


cdef inline void take_most_frequent(int* seen, uint8_t* frequent) noexcept nogil:
    """Fill a gap rule's `frequent` with the outcomes most seen. This spoils the counts."""
    cdef int slot, outcome, most_seen
    for slot in range(MM_FREQUENT):
        most_seen = 0
        for outcome in range(16):
            if seen[outcome] > seen[most_seen]:
                most_seen = outcome
        frequent[slot] = most_seen
        seen[most_seen] = -1
