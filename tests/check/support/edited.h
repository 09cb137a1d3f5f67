// Checks a function against an edited copy of its text, as if a pass had made the edits.
#pragma once

#include "core/model/finding_wording.h"

#include <QList>
#include <QString>

namespace lanescope::test {

using Edits = QList<std::pair<QString, QString>>;

QString edited(QString text, const Edits& edits);

/// The verdict on `@k`. Each list of edits is one step, and builds on those before. The steps are named
/// "planted", "planted2" and so on.
Verdict checkSteps(const QString& module, const QList<Edits>& steps);

} // namespace lanescope::test
