#include "model/rows/usage.hpp"

#include <doctest/doctest.h>

#include <cstddef>

namespace kstat::test {
namespace {

struct Functor {
  double x, y;
  int count, spare;
  double first[16];
  double second[16];
  long steps;
  double table[4][8];
  char* out;
};

#define MEMBER(name, type) \
  Member { 0, false, #name, type, offsetof(Functor, name), sizeof(Functor::name), alignof(decltype(Functor::name)) }

// The members that loads of 8 bytes at a run-time distance from these offsets may read.
std::string reached_from(const std::vector<std::size_t>& offsets, bool has_layout = true) {
  const Layout layout{"",
                      std::nullopt,
                      {MEMBER(x, "double"), MEMBER(y, "double"), MEMBER(count, "int"), MEMBER(spare, "int"),
                       MEMBER(first, "double[16]"), MEMBER(second, "double[16]"), MEMBER(steps, "long"),
                       MEMBER(table, "double[4][8]"), MEMBER(out, "char*")}};
  Site site;
  site.functor_size = sizeof(Functor);
  DeviceCode code;
  code.reads.reading = Reading::done;
  for (const std::size_t offset : offsets)
    code.reads.spans.push_back({static_cast<std::int64_t>(offset), 8, Access::index});
  KernelRow row;
  row.site = &site;
  row.code = &code;
  row.layout = has_layout ? &layout : nullptr;
  const Usage usage = Usage::of(row).value();
  std::string names;
  for (const Member& member : layout.members) {
    if (usage.use(member.offset, member.size) == Use::maybe) names += (names.empty() ? "" : " ") + member.name;
  }
  return names;
}

constexpr std::size_t first = offsetof(Functor, first);
constexpr std::size_t second = offsetof(Functor, second);
const std::string all = "x y count spare first second steps table out";

TEST_CASE("an index reaches every array, wherever its constant part has put it") {
  for (const std::size_t offset : {first, first + 64, second - 8, offsetof(Functor, table), sizeof(Functor) + 800,
                                   static_cast<std::size_t>(-4000)}) {
    CHECK_MESSAGE(reached_from({offset}) == "first second table", offset);
  }
}

TEST_CASE("an index from a number just before an array also reaches the like numbers around it") {
  CHECK(reached_from({first - 24}) == "x y first second table");
  CHECK(reached_from({first - 8}) == "count spare first second table");
}

TEST_CASE("an index from any other number reaches everything, as does one with no members to go by") {
  CHECK(reached_from({offsetof(Functor, out)}) == all);
  CHECK(reached_from({first, offsetof(Functor, out)}) == all);
  CHECK(reached_from({first}, false) == all);
}

}  // namespace
}  // namespace kstat::test
