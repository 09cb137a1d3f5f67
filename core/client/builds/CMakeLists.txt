lanescope_library(builds lanescope_model Qt6::Concurrent)
set_target_properties(lanescope_builds PROPERTIES AUTOMOC ON)
target_precompile_headers(lanescope_builds PRIVATE
  <QDir> <QJsonObject> <QProcess> <QRegularExpression> <functional> <stop_token>)
