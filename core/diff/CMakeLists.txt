find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
lanescope_library(diff lanescope_model)
target_include_directories(lanescope_diff SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
