// What every command prints under --json.
#pragma once

#include "core/client/session/qt_text.h"
#include "core/model/trace.h"

#include <QJsonObject>

namespace lanescope {

/// Prints a document, with the format's version added.
void printJson(QJsonObject document);
/// Also adds the target and the failure.
void printJson(QJsonObject document, const Trace& trace);

} // namespace lanescope
