lanescope_library(layout)
