lanescope_library(scene lanescope_diff lanescope_layout lanescope_outline Qt6::Gui)
target_precompile_headers(lanescope_scene PRIVATE <QColor> <QPainter> <QPolygonF> <algorithm> <unordered_set> <variant>)
