armbound_sources(sources .)
armbound_executable(armbound-benchmark ${sources})
target_link_libraries(armbound-benchmark PRIVATE armbound_commands hwy::hwy)
target_compile_definitions(armbound-benchmark PRIVATE ARMBOUND_PROGRAM="$<TARGET_FILE:armbound>")
add_dependencies(armbound-benchmark armbound)
if(ARMBOUND_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
  add_dependencies(armbound-benchmark armbound_python)
endif()
target_compile_definitions(armbound-benchmark PRIVATE
  ARMBOUND_PYTHON_PROGRAM="$<$<BOOL:${ARMBOUND_PYTHON}>:${Python_EXECUTABLE}>"
  ARMBOUND_PYTHON_PATH="${PROJECT_BINARY_DIR}/python"
  ARMBOUND_BENCHMARK_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# The yardstick gets every advantage that a compiler can give. It is never installed.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native ARMBOUND_HAS_NATIVE)
set_source_files_properties(plain_track_and_stop.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-ffp-contract=fast;$<$<BOOL:${ARMBOUND_HAS_NATIVE}>:-march=native>")
