#include "oracle.hpp"

#include <doctest/doctest.h>

#include <set>

#include "support/files.hpp"

namespace kstat::test {
namespace {

void check_exact(const std::string& toolchain, const Oracle& oracle) {
  INFO(toolchain);
  REQUIRE(oracle.size() >= 200);
  const auto rows = corpus_rows({"scan", toolchain + ".o", "--format", "csv"});
  REQUIRE(rows.size() == oracle.size());
  std::size_t exact = 0;
  std::size_t sizes = 0;
  std::set<std::string> mechanisms;
  for (const auto& [id, launched] : oracle) {
    const Row& row = rows.at(id);
    INFO(row.at("functor_type"));
    mechanisms.insert(launched.mechanism);
    // A launch symbol would give the mechanism too. Only a record has the functor's alignment.
    if (row.at("evidence") != "exact" || row.at("functor_align").empty()) continue;
    ++exact;
    CHECK(row.at("mechanism") == launched.mechanism);
    if (launched.closure_size.empty()) continue;
    ++sizes;
    CHECK(row.at("closure_size") == launched.closure_size);
  }
  CHECK(mechanisms.size() == 3);
  CHECK(100 * exact >= 95 * rows.size());
  MESSAGE(toolchain, ": ", exact, " of ", rows.size(), " exact, ", sizes, " sizes compared");
}

void check_estimates(const std::string& host, const std::string& rules, const Oracle& oracle) {
  INFO(host, " for ", rules);
  const auto rows = corpus_rows({"scan", host + ".o", "--rules", rules, "--format", "csv"});
  REQUIRE(rows.size() == oracle.size());
  std::size_t called = 0;
  std::size_t right = 0;
  for (const auto& [id, launched] : oracle) {
    const Row& row = rows.at(id);
    if (row.at("evidence") == "borderline") continue;
    CHECK(row.at("evidence") == "estimate");
    ++called;
    right += row.at("mechanism") == launched.mechanism ? 1U : 0U;
    WARN_MESSAGE(row.at("mechanism") == launched.mechanism, row.at("functor_type"));
  }
  CHECK(100 * right >= 98 * called);
  // Calling nothing would never be wrong.
  CHECK(4 * called >= 3 * rows.size());
  MESSAGE(host, " for ", rules, ": ", right, " of ", called, " right, ", rows.size() - called, " borderline");
}

TEST_CASE("on Kokkos 4.5, mechanisms and closure sizes are nvcc's") {
  const Scratch scratch;
  const Oracle cuda = compile_corpus("cuda-4.5");
  check_exact("cuda-4.5", cuda);
  compile_corpus("host-4.5");
  check_estimates("host-4.5", "cuda", cuda);
}

TEST_CASE("on Kokkos 5.2, mechanisms and closure sizes are nvcc's and hipcc's") {
  const Scratch scratch;
  compile_corpus("host-4.5");
  compile_corpus("host-5.2");
  for (const std::string backend : {"cuda", "hip"}) {
    const Oracle oracle = compile_corpus(backend + "-5.2");
    check_exact(backend + "-5.2", oracle);
    check_estimates("host-5.2", backend, oracle);
    check_estimates("host-4.5", "kokkos-5.2-" + backend, oracle);
  }
  CHECK(contains(must(kstat({"scan", "cuda-5.2.o"})).out, "Kokkos picks one at run time"));
}

}  // namespace
}  // namespace kstat::test
