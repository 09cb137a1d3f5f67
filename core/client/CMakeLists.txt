lanescope_library(client lanescope_diff Qt6::Concurrent)
set_target_properties(lanescope_client PROPERTIES AUTOMOC ON)
target_precompile_headers(lanescope_client PRIVATE <QFutureWatcher> <QObject> <QProcess> <QTimer> <variant>)
