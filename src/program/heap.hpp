#pragma once

namespace armbound {

/// Asks the C library to reuse freed memory, and the kernel to supply it in huge pages. With
/// thousands of arms, page faults would otherwise take a fifth of the time. Only speed depends on
/// it. Call it before any thread starts.
void prepare_heap();

}  // namespace armbound
