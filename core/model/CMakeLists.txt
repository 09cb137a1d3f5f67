find_package(cereal REQUIRED)
lanescope_library(model)
target_link_libraries(lanescope_model PRIVATE cereal::cereal)
