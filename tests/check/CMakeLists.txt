foreach(name findings no_false_alarms check_commands)
  lanescope_test(${name} lanescope_test_support)
endforeach()

# The planted faults need no pass: steps are handed to the checker directly.
lanescope_test(planted lanescope_check lanescope_input)
