#include <doctest/doctest.h>

#include <algorithm>

#include "expected.hpp"

namespace kstat::test {
namespace {

// The name of Doubled<depth>::type, without its spaces.
std::string doubled_name(int depth) {
  std::string name = "Leaf";
  for (; depth > 0; --depth) name = std::string("PairWithALongName<").append(name).append(",").append(name) + ">";
  return name;
}

std::string without_spaces(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  return text;
}

TEST_CASE_TEMPLATE("every pattern and policy is exported as the program sees it, and no result changes", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  must(with_kokkos(Compiler::command, strict_hook_flags() + Words{program("patterns.cpp"), "-o", "hooked"}));
  const Observed hooked = observe("./hooked", 50);

  must(with_kokkos(Compiler::command, {program("patterns.cpp"), "-o", "plain"}));
  CHECK(must({"./plain"}).out == hooked.out);
  CHECK(must(kstat({"run", "-o", "plain.db", "--", "./plain"})).out == hooked.out);
  const std::vector<Row> plain = exported({"plain.db"});
  CHECK(plain.size() == hooked.rows.size());
  for (const Row& row : plain) {
    check_no_static_info(row);
    CHECK(row.at("launches") == labelled(hooked.rows, row.at("label")).at("launches"));
  }
  CHECK(contains(must(kstat({"report", "plain.db"})).out, "Add $(kstat flags)"));
}

TEST_CASE_TEMPLATE("awkward functors are recorded, each under its own site", Compiler, Gcc, Clang) {
  const Scratch scratch;
  must(with_kokkos(Compiler::command, strict_hook_flags() + Words{"-O1", program("awkward.cpp"), "-o", "app"}));
  const Observed app = observe("./app", 13);
  check_twins(app.rows);

  CHECK(labelled(app.rows, "huge").at("functor_size") == "40000");
  CHECK(labelled(app.rows, "huge").at("mechanism") == "global");
  CHECK(labelled(app.rows, "empty").at("site_id") == labelled(app.rows, "empty again").at("site_id"));
  CHECK(labelled(app.rows, "empty").at("kernel_id") != labelled(app.rows, "empty again").at("kernel_id"));
  CHECK(doubled_name(7).size() > 2000);
  CHECK(without_spaces(labelled(app.rows, "long name").at("functor_type")) == doubled_name(7));
  CHECK((without_spaces(labelled(app.rows, "very long name").at("functor_type")) == doubled_name(10)));
  CHECK(rows_with(app.rows, "functor_type", "Unlabelled").at(0).at("name") == "Unlabelled [Tag]");

  const auto initialises = [](const Row& row) { return contains(row.at("label"), "after a hooked launch"); };
  const auto view = std::find_if(app.rows.begin(), app.rows.end(), initialises);
  REQUIRE(view != app.rows.end());
  check_no_static_info(*view);
}

}  // namespace
}  // namespace kstat::test
