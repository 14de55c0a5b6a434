// What the tests of reflection share, with any compiler.
#pragma once

#include <map>
#include <string>

#include "harness/files.hpp"
#include "profile/profile.hpp"

namespace kstat::test {

// As programs/aggregates.cpp prints them. Empty for no layout.
inline std::string members_text(const Layout* layout) {
  std::string text;
  for (const Member& member : layout != nullptr ? layout->members : std::vector<Member>()) {
    text +=
        ' ' + std::to_string(member.depth) + ':' + std::to_string(member.offset) + ':' + std::to_string(member.size);
  }
  return text;
}

}  // namespace kstat::test
