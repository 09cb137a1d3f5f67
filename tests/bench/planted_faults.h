// Faults to plant in the text of a function, one line at a time.
#pragma once

#include <QRandomGenerator>
#include <QStringList>

namespace lanescope::bench {

QStringList faultKinds();

struct PlantedFault {
    QString module;
    QString line; ///< As it was.
};

/// In one of the kernel's lines that can take this kind, chosen evenly. Nothing if none can.
std::optional<PlantedFault> plant(const QString& kind, const QString& module, const QString& kernel,
                                  QRandomGenerator& random);

} // namespace lanescope::bench
