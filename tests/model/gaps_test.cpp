#include <doctest/doctest.h>

#include "model/gaps/kinds.hpp"

namespace kstat {

TEST_CASE("a gap has each name once, in the order of its first mention, also after it is copied or removed") {
  using Names = std::vector<std::string>;
  Gaps gaps;
  for (const char* name : {"b.cpp", "a.cpp", "b.cpp"}) gaps.add(gap::unhooked_file, name);
  gaps.add(gap::lost_hook, "a.cpp");
  CHECK(gaps.count(gap::lost_hook) == 1);

  Gaps chosen = gaps.only({&gap::unhooked_file});
  chosen.add(gap::unhooked_file, "a.cpp");
  CHECK(chosen.all().at(0).names == Names{"b.cpp", "a.cpp"});

  chosen.remove(gap::unhooked_file);
  chosen.add(gap::unhooked_file, "a.cpp");
  CHECK(chosen.all().at(0).names == Names{"a.cpp"});
}

}  // namespace kstat
