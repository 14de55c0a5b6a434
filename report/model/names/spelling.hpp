// What stays of a functor's name when its program is edited and built again.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kstat {

struct Spelling {
  // With no line, column, folder or lambda's number, and without the captures that nvcc's wrapper lists.
  std::string stable;
  // Where the name says that the lambda is: Clang gives a file, line and column, and nvcc and demanglers a number.
  std::string file;
  std::uint64_t number = 0;
  std::uint64_t column = 0;
};

Spelling spelling_of(std::string_view type);

// Also without parameters and template arguments, so it outlasts a change to the function around a lambda.
std::string outline_of(std::string_view type);

// A kernel's symbol without what nvcc and Clang add to a static function's in relocatable code.
std::string plain_name(std::string_view symbol);

// On the device, nvcc puts each static function into a namespace `_INTERNAL_…`, whose name has the source file's
// between two hashes. The hashes differ from build to build. The first takes a demangled name.
std::string without_file_scopes(std::string_view name);
// The source file as that namespace or an anonymous one spells it, such as `flux_cu`. Empty if there is neither.
std::string_view file_in_scope(std::string_view symbol);

std::string_view without_folder(std::string_view path);

}  // namespace kstat
