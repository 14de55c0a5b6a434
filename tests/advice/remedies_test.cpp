#include <doctest/doctest.h>

#include "support/csv.hpp"
#include "support/files.hpp"
#include "support/toolchain.hpp"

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
  CHECK(contains(must(kstat({"explain", "before.db"})).out,
                 "wrapped #" + wrapped[0].at("kernel_id").substr(0, 6) + ": "));
  CHECK(contains(must(kstat({"explain", "before.db"})).out, "For 1 affected kernel, no one change"));
  CHECK(contains(must(kstat({"explain", "before.db", wrapped[1].at("kernel_id")})).out, "No one change"));
}

}  // namespace
}  // namespace kstat::test
