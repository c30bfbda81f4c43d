armbound_sources(sources .)
armbound_sources(rules ./replay)
armbound_sources(language ./language)
armbound_sources(texts ./certificate/proof)
list(APPEND rules ${language} ${texts})
list(REMOVE_ITEM sources ${rules})
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

# The language of claims and the rules of their proofs have names of their own, such as Fraction, so
# they are compiled in batches of their own.
armbound_library(armbound_rules OBJECT ${rules})
armbound_optimise(armbound_rules g)
target_link_libraries(armbound_rules PUBLIC armbound::mpfi fmt::fmt)

# These spend their time inside MPFR, however they are compiled.
set(patient ${sources})
list(FILTER patient INCLUDE REGEX "/(certificate|constants|problems|kinds|theorems|laws|decision)/[^/]*$")
list(FILTER patient EXCLUDE REGEX "/(best_arm|problem|json_writer|write)\\.cpp$")
list(REMOVE_ITEM sources ${patient})
armbound_library(armbound_theorems OBJECT ${patient})
armbound_optimise(armbound_theorems g)
target_link_libraries(armbound_theorems
  PUBLIC armbound::mpfi fmt::fmt Boost::headers armbound::rapidjson)

armbound_library(armbound_check ${sources}
  $<TARGET_OBJECTS:armbound_rules> $<TARGET_OBJECTS:armbound_theorems>)
armbound_export(armbound_check)
target_link_libraries(armbound_check
  PUBLIC armbound::mpfi fmt::fmt
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:armbound::rapidjson> Threads::Threads)
# Ball is inline, and its exact sums must not be fused wherever they are compiled.
target_compile_options(armbound_check INTERFACE -ffp-contract=off)

# It links this folder and no other, so it does not build if a check comes to need a search.
armbound_executable(armbound-verify certificate/main.cpp)
target_link_libraries(armbound-verify PRIVATE armbound_check)

if(ARMBOUND_SANITIZE MATCHES undefined)
  # RapidJSON 1.1 adds to a null pointer to learn that its empty stack must grow.
  set_source_files_properties(certificate/json.cpp certificate/json_writer.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
