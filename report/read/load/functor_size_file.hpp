// The `size,count,name` table of the functor-size tool, and of `kstat export --format functor-size`.
#pragma once

#include <string_view>

#include "profile/profile.hpp"

namespace kstat::load {

// One kernel for each pair of name and size, in runs of `program`. The tool prints its table after the application's
// own output, so all before the header is passed over. `file` names the runs, and is used in messages.
Profile parse_functor_sizes(std::string_view bytes, const std::string& file, const std::string& program);
Profile read_functor_sizes(const std::string& path, const std::string& program);

}  // namespace kstat::load
