#include "app/commands/commands.h"
#include <QCoreApplication>
using namespace lanescope;
int main(int argc, char** argv) {
    QCoreApplication app(argc, argv);
    auto p = parseArguments(app.arguments());
    if (auto* c = std::get_if<ExitCode>(&p)) return int(*c);
    auto& i = std::get<Invocation>(p);
    return int(i.command == Invocation::Command::Steps ? runSteps(i) : runShow(i));
}
