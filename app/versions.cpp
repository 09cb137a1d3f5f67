#include "app/versions.h"

namespace lanescope {

QStringList libraryVersions() {
    return {"LLVM " LANESCOPE_LLVM_VERSION, QString("Qt ") + qVersion(),
            "Graphviz " LANESCOPE_GRAPHVIZ_VERSION};
}

} // namespace lanescope
