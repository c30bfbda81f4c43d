armbound_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/manuals/[^/]*$")
if(armbound_has_mpi)
  list(FILTER sources EXCLUDE REGEX "/without_ranks\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/ranks\\.cpp$")
endif()
armbound_executable(armbound ${sources})
target_link_libraries(armbound
  PRIVATE armbound_commands CLI11::CLI11 $<$<BOOL:${armbound_has_mpi}>:MPI::MPI_CXX>)
armbound_optimise(armbound g)

add_subdirectory(manuals)
