# Writes NAME into the build folder, with an initialiser {name, text} for each file of coq/ that
# matches the pattern.
function(armbound_embed_coq name pattern)
  file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/coq/${pattern})
  if(NOT paths)
    message(FATAL_ERROR "The source has no coq/${pattern}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(entries "")
  foreach(path ${paths})
    get_filename_component(file ${path} NAME)
    file(READ ${path} text)
    string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  # Through a copy, so that nothing is compiled again unless a text has changed.
  set(written ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(WRITE ${written}.new "${entries}")
  file(COPY_FILE ${written}.new ${written} ONLY_IF_DIFFERENT)
endfunction()

armbound_embed_coq(coq_library.inc *.v)
armbound_embed_coq(coq_makefile.inc Makefile)

armbound_sources(sources .)
armbound_library(armbound_coq ${sources})
armbound_optimise(armbound_coq g)
target_include_directories(armbound_coq PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(armbound_coq PUBLIC armbound_bounds armbound_prover armbound_io)
