// A temporary folder that goes away even if the program is killed.
#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace lanescope {

class ScratchFolder : public QTemporaryDir {
public:
    ScratchFolder();
    ~ScratchFolder();
    Q_DISABLE_COPY_MOVE(ScratchFolder)

    /// Keeps the process's own temporary files in the folder, and ends it with the program.
    void host(QProcess& process) const;

private:
    QProcess janitor_;
};

} // namespace lanescope
