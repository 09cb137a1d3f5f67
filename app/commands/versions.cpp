#include "app/commands/versions.h"

namespace lanescope {

QStringList versions() {
    return {"Lanescope " LANESCOPE_VERSION, "LLVM " LANESCOPE_LLVM_VERSION, QString("Qt ") + qVersion(),
            "Graphviz " LANESCOPE_GRAPHVIZ_VERSION};
}

} // namespace lanescope
