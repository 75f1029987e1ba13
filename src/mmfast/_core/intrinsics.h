/* A one-byte lock, a word's lowest bit, and two hints about memory. Cython has none of them, and
 * MSVC's C has no <stdatomic.h>. */
#ifndef MMFAST_INTRINSICS_H
#define MMFAST_INTRINSICS_H

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define mm_try_lock(lock) (_InterlockedExchange8(lock, 1) == 0)
#define mm_unlock(lock) ((void)_InterlockedExchange8(lock, 0))
static __inline int mm_lowest_bit(unsigned __int64 bits)
{
    unsigned long place;
    _BitScanForward64(&place, bits);
    return (int)place;
}
#if defined(_M_X64)
#define mm_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define mm_prefetch(address) ((void)(address))
#endif
#else
#define mm_lowest_bit(bits) __builtin_ctzll(bits)
#define mm_prefetch(address) __builtin_prefetch(address)
#define mm_try_lock(lock) (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE) == 0)
#define mm_unlock(lock) __atomic_store_n(lock, 0, __ATOMIC_RELEASE)
#endif

/* Look-ups all over a large table would otherwise each miss the TLB. */
#if defined(__linux__)
#include <sys/mman.h>
#define mm_use_huge_pages(address, size) ((void)madvise(address, size, MADV_HUGEPAGE))
#else
#define mm_use_huge_pages(address, size) ((void)0)
#endif

#endif
