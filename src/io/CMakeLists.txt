# Apart from the readers, so that the simulator can suggest a name without their libraries.
armbound_library(armbound_spelling spelling.cpp)
armbound_export(armbound_spelling)
target_link_libraries(armbound_spelling PRIVATE fmt::fmt)

armbound_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/spelling\\.cpp$")
armbound_library(armbound_io ${sources})
armbound_optimise(armbound_io 1)
target_link_libraries(armbound_io
  PUBLIC armbound_check armbound_spelling
  PRIVATE armbound::csv armbound::unistring tomlplusplus::tomlplusplus)
