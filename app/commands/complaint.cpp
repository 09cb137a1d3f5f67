#include "app/commands/complaint.h"

#include "core/client/session/files.h"
#include "core/client/session/qt_text.h"

#include <QJsonObject>

#include <iostream>

namespace lanescope {

ExitCode complain(const std::string& message, ExitCode code) {
    std::cerr << "lanescope: " << message << '\n';
    return code;
}

bool saveOrComplain(const QString& path, const QByteArray& content) {
    const auto problem = saveFile(path, content);
    if (problem)
        complain(problem->toStdString());
    return !problem;
}

void complainOfFile(const std::string& file, const std::string& message, QJsonArray& errors) {
    errors.append(QJsonObject{{"file", toQt(file)}, {"message", toQt(message)}});
    complain(message.find(file) == std::string::npos ? file + ": " + message : message);
}

} // namespace lanescope
