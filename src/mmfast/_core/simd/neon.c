/* NEON, which every 64-bit Arm processor has. */
#include "kernels.h"

#if defined(__aarch64__) || defined(_M_ARM64)

#include <arm_neon.h>
#define V_FUNCTION static
#if defined(_MSC_VER) && !defined(__clang__)
#define V_INLINE static __forceinline
#else
#define V_INLINE static inline __attribute__((always_inline))
#endif

typedef uint8x16_t vec;
#define V_SIZE 16
#define v_load(from) vld1q_u8(from)
#define v_store(to, value) vst1q_u8(to, value)
#define v_table(from) vld1q_u8(from)
#define v_splat(byte) vdupq_n_u8((uint8_t)(byte))
#define v_add(a, b) vaddq_u8(a, b)
#define v_sub(a, b) vsubq_u8(a, b)
#define v_add_saturating(a, b) vqaddq_u8(a, b)
#define v_sub_saturating(a, b) vqsubq_u8(a, b)
#define v_min(a, b) vminq_u8(a, b)
#define v_max(a, b) vmaxq_u8(a, b)
#define v_and(a, b) vandq_u8(a, b)
#define v_or(a, b) vorrq_u8(a, b)
#define v_equal(a, b) vceqq_u8(a, b)
#define v_lookup(table, index) vqtbl1q_u8(table, index)
#define v_index(value) (value)
#define v_high_nibble(value) vshrq_n_u8(value, 4)
#define v_least(value) ((int)vminvq_u8(value))
#define v_any_below(value, limit) (v_least(value) < (limit))
#define v_count_bits(bits) ((uint32_t)vaddv_u8(vcnt_u8(vcreate_u8(bits))))

/* Each byte keeps one bit of its comparison, and three pairwise sums gather eight such bits. */
V_INLINE uint64_t v_line_equal(const vec *line, vec value)
{
    const vec bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u));
    const vec low = vpaddq_u8(v_and(v_equal(line[0], value), bit),
                              v_and(v_equal(line[1], value), bit));
    const vec high = vpaddq_u8(v_and(v_equal(line[2], value), bit),
                               v_and(v_equal(line[3], value), bit));
    const vec all = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
}

#include "multiset_loops.h"
#include "vector_loops.h"
#include "rule_loops.h"
#include "tile_loops.h"

const mm_kernels *mm_neon(void)
{
    static const mm_kernels kernels = {
        "neon", MM_MULTISET_KERNELS, score, score_run, count, count_parts, find_gaps,
        MM_RULE_KERNELS};
    return &kernels;
}

#else

const mm_kernels *mm_neon(void) { return NULL; }

#endif
