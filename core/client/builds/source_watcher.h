// Tells when a source of the compiler, or the patch, has been saved.
#pragma once

#include "core/model/request.h"

#include <QHash>
#include <QSocketNotifier>
#include <QTimer>

namespace lanescope {

class SourceWatcher : public QObject {
    Q_OBJECT

public:
    explicit SourceWatcher(const Options& options);
    ~SourceWatcher() override;
    bool watches(const Options& options) const {
        return options.llvmSource == options_.llvmSource && options.patch == options_.patch;
    }

Q_SIGNALS:
    void saved();

private:
    void watch(const QString& folder);
    void readEvents();

    Options options_;
    // Qt's watcher does not see a file of a watched folder being written in place, and there are thousands.
    int descriptor_;
    QSocketNotifier notifier_;
    QHash<int, QString> folders_;
    QString root_;
    QString patch_;
    QTimer settling_;
};

} // namespace lanescope
