lanescope_library(diff lanescope_matching Qt6::Concurrent)
