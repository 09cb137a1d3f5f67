// Debian has no Thrust for HIP. Its type is the standard one, which clang lets device code use.
#pragma once
#include <tuple>

namespace thrust {
using std::get;
using std::make_tuple;
using std::tie;
using std::tuple;
using std::tuple_element;
using std::tuple_size;
} // namespace thrust
