add_subdirectory(io)
add_subdirectory(simulate)
add_subdirectory(export)

armbound_sources(sources claims)
armbound_library(armbound_claims ${sources})
armbound_optimise(armbound_claims g)
target_link_libraries(armbound_claims PUBLIC armbound_prover armbound_simulate armbound_io)

armbound_sources(sources report)
armbound_library(armbound_report ${sources})
armbound_optimise(armbound_report 1)
target_link_libraries(armbound_report PUBLIC armbound_claims PRIVATE Boost::headers)

armbound_sources(sources store)
armbound_library(armbound_store ${sources})
armbound_optimise(armbound_store g)
target_link_libraries(armbound_store PUBLIC armbound_simulate armbound_io
  PRIVATE armbound_typeset Boost::headers)

armbound_sources(sources typeset)
armbound_library(armbound_typeset ${sources})
armbound_optimise(armbound_typeset g)
target_link_libraries(armbound_typeset PUBLIC armbound_io PRIVATE armbound::csv)

armbound_sources(sources plot)
armbound_library(armbound_plot ${sources})
armbound_optimise(armbound_plot g)
target_link_libraries(armbound_plot PUBLIC armbound_io PRIVATE armbound_simulate armbound_typeset)

armbound_sources(sources options)
armbound_library(armbound_options ${sources})
armbound_optimise(armbound_options g)
target_link_libraries(armbound_options PUBLIC armbound_simulate armbound_io PRIVATE armbound::csv)

armbound_sources(sources table)
armbound_library(armbound_table ${sources})
armbound_optimise(armbound_table g)
target_link_libraries(armbound_table PUBLIC armbound_options armbound_report armbound_store
  armbound_typeset)

armbound_sources(sources cli)
armbound_library(armbound_commands ${sources})
armbound_optimise(armbound_commands g)
target_link_libraries(armbound_commands PUBLIC armbound_table armbound_plot armbound_coq)

add_subdirectory(program)
