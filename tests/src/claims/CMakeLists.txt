armbound_test(claims armbound_commands)

file(GLOB claim_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/claims/*.toml)
add_test(NAME standard-claims COMMAND armbound check ${claim_files})
