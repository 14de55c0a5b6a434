#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void record(const std::string& compiler, const std::string& name, const std::string& macro) {
  must(with_kokkos(compiler, hook_flags() + Words{"-g", "-D" + macro, source_path("tests/advice/programs/remedies.cpp"),
                                                  "-o", name}));
  must(kstat({"run", "-o", name + ".db", "--", "./" + name}));
}

std::vector<Row> advice_for(const std::string& label, const std::string& rules = "kokkos-4.5-cuda") {
  return json_rows({"explain", "before.db", label, "--rules", rules}, "advice");
}

TEST_CASE_TEMPLATE("following each kind of advice gives the size and mechanism that it predicts", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  record(Compiler::command, "before", "BEFORE");
  const std::string text = must(kstat({"explain", "before.db", "capture", "--rules", "kokkos-4.5-cuda"})).out;
  record(Compiler::command, "after", "AFTER=" + std::to_string(std::stoi(text.substr(text.find("Up to ") + 6))));

  for (const char* remedy : {"capture", "reorder", "view", "hint"}) {
    CAPTURE(remedy);
    const Row advice = rows_with(advice_for(remedy), "remedy", remedy).at(0);
    const Row before = labelled(exported({"before.db", "--rules", "kokkos-4.5-cuda"}), remedy);
    const Row after = labelled(exported({"after.db", "--rules", "kokkos-4.5-cuda"}), remedy);
    CHECK(before.at("mechanism") == "constant");
    CHECK(after.at("mechanism") == "argument");
    CHECK(std::stoi(after.at("closure_max")) < (remedy == std::string("hint") ? 4096 : 512));
    CHECK(advice.at("mechanism") == after.at("mechanism"));
    CHECK(advice.at("closure_size") == after.at("closure_size"));
    CHECK(std::stoi('0' + advice.at("saved")) ==
          std::stoi(before.at("functor_size")) - std::stoi(after.at("functor_size")));
  }
}

TEST_CASE_FIXTURE(Scratch, "advice is given only where it would change something, and ranked by launches") {
  record("g++", "before", "BEFORE");
  CHECK(advice_for("fine").empty());
  CHECK(advice_for("view", "kokkos-5.2-cuda").empty());
  CHECK(rows_with(advice_for("hint"), "remedy", "reorder").empty());
  CHECK(rows_with(advice_for("hint"), "remedy", "view").empty());

  const std::string warning = advice_for("host").at(0).at("action");
  CHECK(contains(warning, "list (std::vector<"));
  CHECK(contains(warning, "shared (std::shared_ptr<"));
  CHECK_FALSE(contains(warning, "only_a_pointer"));

  const std::string all = must(kstat({"explain", "before.db"})).out;
  INFO(all);
  CHECK(all.find("view: 3 launches") < all.find("reorder: 2 launches"));
  CHECK(all.find("reorder: 2 launches") < all.find("capture: 1 launch"));
  CHECK(all.find("capture: 1 launch") < all.find("host: 1 launch"));
  CHECK(contains(all, "host: 1 launch"));
  CHECK_FALSE(contains(all, "fine:"));
}

TEST_CASE_TEMPLATE("advice looks into a lambda that a helper has wrapped", Compiler, Gcc, Clang) {
  const Scratch scratch;
  record(Compiler::command, "before", "BEFORE");
  std::vector<Row> wrapped = rows_with(exported({"before.db"}), "label", "wrapped");
  REQUIRE(wrapped.size() == 2);
  if (std::stoi(wrapped[0].at("functor_size")) > std::stoi(wrapped[1].at("functor_size")))
    std::swap(wrapped[0], wrapped[1]);
  const std::string line = must({"sed", "-n", "/cells(i)/=", source_path("tests/advice/programs/remedies.cpp")}).out;
  CHECK(contains(must(kstat({"explain", "before.db", wrapped[0].at("kernel_id")})).out, "remedies.cpp:" + line));
  const std::vector<Row> advice = advice_for(wrapped[0].at("kernel_id"));
  CHECK(contains(rows_with(advice, "remedy", "capture").at(0).at("action"), "all of body.cells ("));
  CHECK(contains(rows_with(advice, "remedy", "view").at(0).at("action"), "Move body.cells ("));
  CHECK(contains(must(kstat({"explain", "before.db"})).out, wrapped[0].at("name") + ": "));
  CHECK(contains(must(kstat({"explain", "before.db"})).out, "For 1 affected kernel, no one change"));
  CHECK(contains(must(kstat({"explain", "before.db", wrapped[1].at("kernel_id")})).out, "No one change"));
}

TEST_CASE_TEMPLATE("nothing that holds a View is to go into one, and a base of one byte hides no padding", Compiler,
                   Gcc, Clang) {
  const Scratch scratch;
  must(with_kokkos(Compiler::command,
                   hook_flags() + Words{"-g", source_path("tests/advice/programs/holders.cpp"), "-o", "app"}));
  must(kstat({"run", "-o", "before.db", "--", "./app"}));
  for (const char* label : {"array", "nested arrays", "std::array", "Kokkos::Array", "tuples"}) {
    CAPTURE(label);
    CHECK(rows_with(advice_for(label), "remedy", "hint").size() == 1);
    CHECK(rows_with(advice_for(label), "remedy", "view").empty());
    const std::string text = must(kstat({"explain", "before.db", label})).out;
    CHECK(contains(text, " of the functor are 24 Views.") == (label != std::string("tuples")));
    CHECK(contains(text, "From Kokkos 5.0 on"));
  }
  CHECK_FALSE(contains(must(kstat({"explain", "before.db", "array", "--rules", "hip"})).out, "From Kokkos"));
  CHECK(contains(rows_with(advice_for("plain"), "remedy", "view").at(0).at("action"), "Move data.points ("));
  CHECK(contains(rows_with(advice_for("base"), "remedy", "reorder").at(0).at("action"), "Cell as kind, value"));
}

}  // namespace
}  // namespace kstat::test
