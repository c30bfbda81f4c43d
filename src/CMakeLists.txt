add_subdirectory(io)
add_subdirectory(simulate)
add_subdirectory(export)

# These folders are one library, so that they compile in one batch. Each uses only those before it.
set(all "")
foreach(folder claims report typeset store plot options table cli)
  armbound_sources(sources ${folder})
  list(APPEND all ${sources})
endforeach()
armbound_library(armbound_commands ${all})
armbound_optimise(armbound_commands g)
target_link_libraries(armbound_commands
  PUBLIC armbound_prover armbound_simulate armbound_io armbound_coq
  PRIVATE Boost::headers armbound::csv)

add_subdirectory(program)
