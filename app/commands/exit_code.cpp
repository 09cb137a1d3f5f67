#include "app/commands/exit_code.h"

#include "core/client/session/files.h"
#include "core/client/session/qt_text.h"

#include <QJsonObject>

#include <iostream>

namespace lanescope {

ExitCode reportError(const std::string& message, ExitCode code) {
    std::cerr << "lanescope: " << message << '\n';
    return code;
}

bool saveOrReport(const QString& path, const QByteArray& content) {
    const auto problem = saveFile(path, content);
    if (problem)
        reportError(problem->toStdString());
    return !problem;
}

void reportFileError(const std::string& file, const std::string& message, QJsonArray& errors) {
    errors.append(QJsonObject{{"file", toQt(file)}, {"message", toQt(message)}});
    reportError(message.find(file) == std::string::npos ? file + ": " + message : message);
}

} // namespace lanescope
