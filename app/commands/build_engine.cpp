#include "app/commands/commands.h"
#include "core/client/builds/built_engine.h"

#include <iostream>

namespace lanescope {

ExitCode runBuildEngine(const Invocation& invocation) {
    const std::string name = invocation.path.toStdString();
    try {
        const builds::BuiltEngine engine(invocation.path);
        if (engine.isLinked()) {
            std::cout << "Lanescope's own engine links that LLVM, so there is nothing to build.\n";
            return ExitCode::Done;
        }
        engine.build({.report = [](const QString& text) {
            std::cerr << text.toStdString() << "; this takes minutes.\n";
        }});
    } catch (const builds::BuildError& error) {
        return reportError(error.what());
    }
    std::cout << "The engine is ready, and --llvm " << name << " now uses it.\n";
    return ExitCode::Done;
}

} // namespace lanescope
