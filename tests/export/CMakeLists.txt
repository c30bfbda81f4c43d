# These need no Coq. The Python files here do, and .ci/coq runs them.
armbound_test(export armbound_coq)
target_compile_definitions(test-export PRIVATE
  ARMBOUND_PROGRAM="$<TARGET_FILE:armbound>"
  ARMBOUND_VERIFY_PROGRAM="$<TARGET_FILE:armbound-verify>")
add_dependencies(test-export armbound)
