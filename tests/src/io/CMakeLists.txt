armbound_test(io armbound_commands)
