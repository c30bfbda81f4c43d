# Settings shared by every target of the project.
function(armbound_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_definitions(${target} PRIVATE ARMBOUND_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers $<$<BOOL:${ARMBOUND_WERROR}>:-Werror>)
  # These follow the flags of the user or of a parent project, and undo those that break IEEE 754.
  # Fused multiply-adds are written out where they are wanted, so that a seed gives the same
  # simulation under every compiler.
  target_compile_options(${target} PRIVATE
    "SHELL:-ffp-contract=off -fno-fast-math -fno-math-errno"
    $<$<CXX_COMPILER_ID:GNU>:-fno-single-precision-constant>)
  # Linking with either flag would have the processor flush subnormal numbers to zero.
  target_link_options(${target} PRIVATE "SHELL:-fno-fast-math -fno-unsafe-math-optimizations")
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    # GCC 12 sees overlapping copies inside std::string::insert.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# A static library, unless OBJECT comes before its sources.
function(armbound_library target)
  if(NOT ARGV1 STREQUAL OBJECT)
    list(PREPEND ARGN STATIC)
  endif()
  add_library(${target} ${ARGN})
  armbound_configure(${target})
  # They may end up in a shared object. Without interposition they inline as in a program.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  # Each batch reads the same headers, and compiles the same templates, again.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Lowers a release's -O3 to -O<level> for a target that would gain too little to repay the wait.
function(armbound_optimise target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  if(level STREQUAL 2)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-ftree-vectorize>)
  endif()
endfunction()

# Offers a library to other projects as armbound::NAME. Its header-only private dependencies go in
# $<BUILD_INTERFACE:...>, so that users of the installed package do not need them.
function(armbound_export target)
  string(REPLACE armbound_ "" name ${target})
  add_library(armbound::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY ARMBOUND_EXPORTED ${target})
endfunction()

function(armbound_executable target)
  add_executable(${target} ${ARGN})
  armbound_configure(${target})
endfunction()

# Sets `variable` to the .cpp files under a folder. Each folder belongs to one target, whole.
function(armbound_sources variable folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
