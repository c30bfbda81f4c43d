armbound_sources(sources .)
# Highway includes some files again for each instruction set. A batch of them must be the one file
# that it includes, so CMake's own batches do not serve.
set(vectorised "")
foreach(source ${sources})
  file(STRINGS ${source} dispatches REGEX "foreach_target")
  if(dispatches)
    list(APPEND vectorised ${source})
  endif()
endforeach()
list(REMOVE_ITEM sources ${vectorised})
if(ARMBOUND_UNITY)
  list(TRANSFORM vectorised REPLACE ".+" "#include \"\\0\"  // NOLINT(bugprone-suspicious-include)\n")
  list(JOIN vectorised "" includes)
  set(vectorised ${CMAKE_CURRENT_BINARY_DIR}/vectorised.cpp)
  file(CONFIGURE OUTPUT ${vectorised} @ONLY CONTENT [[
#define HWY_TARGET_INCLUDE "@vectorised@"
#include <hwy/foreach_target.h>
@includes@]])
endif()
set_source_files_properties(${vectorised} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

armbound_library(armbound_simulate ${vectorised} ${sources})
armbound_optimise(armbound_simulate 2)
armbound_export(armbound_simulate)
target_link_libraries(armbound_simulate
  PUBLIC armbound_bounds
  PRIVATE armbound_spelling $<BUILD_INTERFACE:Boost::headers> hwy::hwy Threads::Threads)
# Kept: AVX-512, AVX2, NEON and plain C++. The others lack fused multiply-add or a fixed width.
set(unused "HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(NOT ARMBOUND_AVX512)
  string(APPEND unused "|HWY_AVX3")
endif()
target_compile_definitions(armbound_simulate PRIVATE "HWY_DISABLED_TARGETS=(${unused})")
