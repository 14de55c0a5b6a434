#include <doctest/doctest.h>

#include "harness/toolchain.hpp"
#include "reflection.hpp"
#include "store/read.hpp"

namespace kstat::test {
namespace {

const Layout* layout_labelled(const Profile& profile, const std::string& label) {
  for (const auto& [id, kernel] : profile.kernels) {
    if (kernel.label == label) return profile.layout_of(kernel);
  }
  throw std::runtime_error("no kernel is labelled " + label);
}

Words types_in(const Layout* layout) {
  REQUIRE(layout != nullptr);
  Words types;
  for (const Member& member : layout->members) types.push_back(member.type);
  return types;
}

TEST_CASE_TEMPLATE("reflection gives each member's real offset and size or leaves the type opaque", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  must({Compiler::command, "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror",
        "-DKSTAT_REFLECT", "-I", build_path("include"), source_path("tests/advice/programs/aggregates.cpp"), "-o",
        "app"});
  const Words lines = lines_of(must(kstat({"run", "-o", "app.db", "--", "./app"})).out.substr(1));
  const Profile profile = read_profile("app.db");
  CHECK(lines.size() == profile.kernels.size());
  for (const std::string& line : lines) {
    const std::string label = line.substr(0, line.find(' '));
    CHECK(label + members_text(layout_labelled(profile, label)) == line);
  }
  CHECK(types_in(layout_labelled(profile, "OverAligned")) == Words{"char", "char", "int", "char"});
  CHECK(types_in(layout_labelled(profile, "Arrays")).at(2) == "int[2][5]");
  CHECK(types_in(layout_labelled(profile, "Long")) == Words{"int", "double"});
  CHECK_FALSE(contains(must({"nm", "-C", "app"}).out, "overlay"));
}

}  // namespace
}  // namespace kstat::test
