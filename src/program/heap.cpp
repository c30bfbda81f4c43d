#include "src/program/heap.hpp"

#include <cstdlib>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace armbound {

void prepare_heap() {
#if defined(__GLIBC__) && defined(__linux__)
  constexpr int kMebibyte = 1 << 20;
  // The highest values to which glibc would raise these by itself.
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 64 * kMebibyte);
  // Once freed, the block is the top of the heap. A small job stays in the small pages at its
  // start.
  constexpr int kBlock = 30 * kMebibyte;
  constexpr int kLargestPage = 1 << 16;
  auto* block = static_cast<char*>(std::aligned_alloc(kLargestPage, kBlock));
  if (block != nullptr) madvise(block + kMebibyte, kBlock - kMebibyte, MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace armbound
