// What gives each kind of input away.
#pragma once

#include "core/model/request.h"

namespace lanescope {

/// Where the suffix, in lower case, does not tell, the content does: text is pasted, piped, and attached as
/// .txt.
Source::Kind kindOf(std::string_view suffix, std::string_view text);

bool looksLikeLog(std::string_view text);
bool looksLikeAssembly(std::string_view text);
/// Of the formats that hold code objects. Bitcode is none.
bool looksLikeBinary(std::string_view bytes);
bool looksLikeMir(std::string_view text);
/// Has a function of any of the languages.
bool holdsCode(std::string_view text);

} // namespace lanescope
