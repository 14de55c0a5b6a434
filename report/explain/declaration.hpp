// How to declare a member of a functor again, in a new struct that stands beside the functor's class.
#pragma once

#include <string>
#include <string_view>

namespace kstat {

// `type` as that struct can spell it, or else the `decltype` of the member at `path` in `owner`. Empty if neither is
// sure to compile: a nested type may be private, and a local one has no name outside its function.
std::string type_for_declaration(std::string_view type, std::string_view owner, std::string_view path, bool is_public);

// As `double name[3]`.
std::string declaration(std::string type, const std::string& name);

}  // namespace kstat
