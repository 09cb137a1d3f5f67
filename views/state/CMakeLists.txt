lanescope_library(state lanescope_workspace lanescope_explain lanescope_export Qt6::Concurrent Qt6::Widgets)
set_target_properties(lanescope_state PROPERTIES AUTOMOC ON)
target_precompile_headers(lanescope_state PRIVATE <QtWidgets> <algorithm> <set> <unordered_set> <variant>)
