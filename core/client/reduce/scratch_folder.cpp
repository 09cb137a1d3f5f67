#include "core/client/reduce/scratch_folder.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace lanescope {

// The janitor's input ends when the program does. In a session of its own, it is spared by Ctrl+C.
ScratchFolder::ScratchFolder() {
    janitor_.setChildProcessModifier([] { setsid(); });
    janitor_.start("sh", {"-c", R"(read -r nothing; sleep 1; rm -rf -- "$0")", path()});
}

ScratchFolder::~ScratchFolder() {
    janitor_.kill();
    janitor_.waitForFinished();
}

void ScratchFolder::host(QProcess& process) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", path());
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(path());
    process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
}

} // namespace lanescope
