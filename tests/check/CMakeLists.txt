foreach(name no_false_alarms check_commands cases)
  lanescope_test(${name} lanescope_test_support)
endforeach()

# The planted faults need no pass: steps are handed to the checker directly.
add_library(lanescope_edited STATIC support/edited.cpp)
target_link_libraries(lanescope_edited PUBLIC lanescope_check lanescope_input Qt6::Core)
foreach(name planted excuses)
  lanescope_test(${name} lanescope_edited)
endforeach()
