lanescope_library(client lanescope_model Qt6::Core)
set_target_properties(lanescope_client PROPERTIES AUTOMOC ON)
target_precompile_headers(lanescope_client PRIVATE <QObject> <QProcess> <QTimer> <variant>)
