// One view as JSON. Options and the launch are the command line's own words.
#pragma once

#include "core/client/workspace/enclosures.h"

namespace lanescope {

QJsonObject toJson(const SavedView& view, Packer& packer, bool keepsPaths);
/// Throws `WorkspaceError`.
SavedView viewFrom(const QJsonObject& json, Unpacker& unpacker, bool keepsPaths);

} // namespace lanescope
