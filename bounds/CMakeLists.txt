armbound_sources(sources .)
armbound_sources(searches ./prover)
list(REMOVE_ITEM sources ${searches})
armbound_library(armbound_bounds ${sources})
armbound_optimise(armbound_bounds 2)
armbound_export(armbound_bounds)
target_link_libraries(armbound_bounds
  PUBLIC armbound_check
  PRIVATE armbound::nlopt $<BUILD_INTERFACE:Boost::headers> Threads::Threads)

# Only claims need the prover, so armbound::bounds does not have it.
armbound_library(armbound_prover ${searches})
armbound_optimise(armbound_prover g)
target_link_libraries(armbound_prover PUBLIC armbound_check)
