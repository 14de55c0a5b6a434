#include <doctest/doctest.h>

#include <filesystem>
#include <tuple>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

DeviceCode code(const std::string& arch, std::uint32_t registers, std::uint32_t warps, std::uint64_t stack = 0,
                bool spills = false) {
  DeviceCode made;
  made.arch = arch;
  made.registers = registers;
  made.stack_bytes = stack;
  made.shared_bytes = 0;
  made.spills = spills;
  made.warps = warps;
  made.most_warps = 64;
  made.counts = CodeCounts{.instructions = 1};
  return made;
}

void save_flux(const std::string& path, const std::vector<DeviceCode>& all, std::uint64_t size = 64) {
  Sample sample(std::hash<std::string>()(path));
  sample.launch("flux", host_site(size, "Flux"), 3);
  if (!all.empty()) sample.profile.device_code[sample.profile.sites.begin()->first] = all;
  sample.save(path);
}

// Each kernel is given by its functor's type, and has no label of its own.
void save_kernels(const std::string& path, const std::vector<std::pair<std::string, DeviceCode>>& kernels) {
  Sample sample(std::hash<std::string>()(path));
  for (const auto& [type, compiled] : kernels) sample.launch("", host_site(64, type), 1);
  for (auto& [id, site] : sample.profile.sites) {
    site.module.build_id = std::to_string(std::hash<std::string>()(path));
    for (const auto& [type, compiled] : kernels) {
      if (type == site.functor_type) sample.profile.device_code[id] = {compiled};
    }
  }
  sample.save(path);
}

Words messages(const Words& arguments) {
  Words found;
  for (const Row& row : json_rows(Words{"check"} + arguments, "findings")) found.push_back(row.at("message"));
  return found;
}

Words faults(const Words& arguments) {
  Words found;
  for (const Row& row : json_rows(Words{"check"} + arguments, "findings")) found.push_back(row.at("fault"));
  return found;
}

TEST_CASE_FIXTURE(Scratch, "resources are those of the newest architecture, or of --arch, in every command") {
  save_flux("app.db", {code("sm_90", 72, 28, 16, true), code("sm_80", 40, 48)});
  CHECK(exported({"app.db"}).at(0).at("occupancy") == "43.75");
  CHECK(exported({"app.db", "--arch", "SM_80"}).at(0).at("registers") == "40");
  CHECK(contains(must(kstat({"report", "app.db"})).out, "72  16 spills        44%  flux"));
  CHECK(contains(must(kstat({"explain", "app.db", "flux", "--arch", "sm_80"})).out, "On sm_80 it uses 40 registers"));
  const std::vector<Row> figures = json_rows({"study", "app.db", "--arch", "sm_80"}, "figures");
  CHECK(rows_with(figures, "statistic", "occupancy").at(0).at("value") == "75");
  CHECK(contains(run(kstat({"report", "app.db", "--arch", "sm_70"})).err,
                 "app.db has device code only for sm_80, sm_90"));
}

TEST_CASE_FIXTURE(Scratch,
                  "a diff shows resources at the same size, and calls a better mechanism with worse ones mixed") {
  save_flux("old.db", {code("sm_90", 96, 20)}, 800);
  save_flux("same-size.db", {code("sm_90", 168, 12)}, 800);
  save_flux("mixed.db", {code("sm_90", 168, 12)});
  save_flux("better.db", {code("sm_90", 98, 20)});
  const auto change_to = [](const char* file) {
    return json_rows({"diff", "old.db", file}, "changes").at(0).at("change");
  };
  CHECK(Words{change_to("same-size.db"), change_to("mixed.db"), change_to("better.db")} ==
        Words{"resources", "mixed", "shrunk"});
  const std::string text = must(kstat({"diff", "old.db", "mixed.db"})).out;
  CHECK(contains(text, "96 → 168"));
  CHECK_FALSE(contains(text, "is on a better mechanism"));
}

TEST_CASE_FIXTURE(Scratch, "limits on resources pass at the limit and fail past it, as options and in a budget") {
  save_flux("app.db", {code("sm_90", 128, 16, 64)});
  CHECK(faults({"app.db", "--max-registers", "128", "--max-stack", "64"}).empty());
  CHECK(faults({"app.db", "--max-registers", "127", "--max-stack", "63"}) == Words{"registers", "stack"});
  write_file("budget.csv", "Label;Max registers;Max stack\nflux;127;\n");
  CHECK(faults({"app.db", "--budget", "budget.csv"}) == Words{"registers"});

  save_flux("old.db", {code("sm_90", 64, 32, 32)});
  save_flux("spills.db", {code("sm_90", 64, 32, 32, true)});
  CHECK(faults({"app.db", "--baseline", "old.db", "--only", "mechanism"}).empty());
  CHECK(faults({"app.db", "--baseline", "old.db"}) == Words{"lower-occupancy", "larger-stack"});
  CHECK(faults({"app.db", "--baseline", "old.db", "--resources"}) == Words{"lower-occupancy", "larger-stack"});
  CHECK(faults({"spills.db", "--baseline", "old.db", "--resources"}) == Words{"new-spills"});
  CHECK(faults({"old.db", "--baseline", "app.db", "--only", "resources", "--strict"}).empty());
}

TEST_CASE_FIXTURE(Scratch, "resources that are not known never pass in silence") {
  save_flux("host.db", {});
  save_flux("app.db", {code("sm_90", 64, 32)});
  save_flux("older-gpu.db", {code("sm_80", 32, 64)});
  CHECK(contains(run(kstat({"check", "host.db", "--max-registers", "64"})).err, "host.db: no compiled device code"));
  CHECK(run(kstat({"check", "app.db", "--baseline", "host.db", "--resources"})).status == 2);
  CHECK(run(kstat({"check", "app.db", "--resources"})).status == 2);
  const Result apart = run(kstat({"check", "app.db", "--baseline", "older-gpu.db", "--resources"}));
  CHECK(apart.status == 2);
  CHECK(contains(apart.err, "app.db is built for sm_90 and older-gpu.db for sm_80"));
  write_file("budget.csv", "label,max_registers\n*,64\n");
  CHECK(contains(must(kstat({"check", "host.db", "--budget", "budget.csv"})).out,
                 "Not checked: the registers or stack of 1 kernel."));
}

TEST_CASE_FIXTURE(Scratch, "limits and a baseline hold on every architecture, and a finding names the worst") {
  save_flux("old.db", {code("sm_86", 32, 64), code("sm_80", 32, 64), code("sm_75", 32, 64)});
  save_flux("app.db",
            {code("sm_90", 32, 64), code("sm_86", 32, 64), code("sm_80", 40, 48, 8), code("sm_75", 48, 40, 0, true)});
  CHECK(messages({"app.db", "--max-registers", "32", "--max-stack", "0"}) ==
        Words{"48 registers on sm_75, over 32; also on sm_80", "stack of 8 bytes on sm_80, over 0"});
  write_file("budget.csv", "label,max_registers\nflux,40\n");
  CHECK(messages({"app.db", "--budget", "budget.csv"}) == Words{"48 registers on sm_75, over 40"});
  const Words check{"app.db", "--baseline", "old.db", "--resources"};
  CHECK(messages(check) == Words{"occupancy 100% → 63% on sm_75, with 32 → 48 registers; also on sm_80",
                                 "stack 0 → 8 bytes on sm_80", "spills registers on sm_75, and did not before"});
  CHECK(contains(must(kstat({"report", "app.db", "--arch", "sm_75"})).out, "63%"));
  CHECK(
      contains(run(kstat(Words{"check", "--all-gaps"} + check)).out, "1 architecture that the baseline lacks (sm_90)"));
  CHECK(messages(check + Words{"--arch", "sm_86"}).empty());
  CHECK(json_rows({"diff", "old.db", "app.db"}, "changes").at(0).at("change") == "resources");
}

TEST_CASE_FIXTURE(Scratch, "another vendor's rules show none of a build's resources") {
  save_flux("cuda.db", {code("sm_90", 72, 28)});
  save_flux("hip.db", {code("gfx90a", 72, 28)});
  for (const auto& [file, own, other] : {std::tuple("cuda.db", "cuda", "hip"), {"hip.db", "hip", "kokkos-4.5-cuda"}}) {
    CHECK(exported({file, "--rules", own}).at(0).at("registers") == "72");
    const Row row = exported({file, "--rules", other}).at(0);
    CHECK((row.at("arch") + row.at("registers") + row.at("stack_bytes") + row.at("occupancy")).empty());
  }
  CHECK_FALSE(contains(must(kstat({"explain", "cuda.db", "flux", "--rules", "hip"})).out, "72 registers"));
  CHECK(contains(run(kstat({"check", "cuda.db", "--rules", "hip", "--max-stack", "0"})).err,
                 "is for sm_90, and --rules"));
}

TEST_CASE_FIXTURE(Scratch, "an architecture with no known occupancy is named as the cause") {
  DeviceCode future = code("sm_990", 32, 0);
  future.warps = future.most_warps = std::nullopt;
  save_flux("old.db", {future});
  future.registers = 200;
  save_flux("app.db", {future});
  CHECK(messages({"app.db", "--baseline", "old.db", "--only", "resources", "--strict"}) ==
        Words{"the occupancy on 1 architecture new to kstat (sm_990)"});
  CHECK(contains(must(kstat({"explain", "app.db", "flux"})).out, "did not know sm_990"));
}

TEST_CASE_FIXTURE(Scratch, "a limit on all kernels' resources leaves out Kokkos's own, unless a budget names them") {
  const std::pair own{"Kokkos::Impl::ViewCopy<double>", code("sm_90", 200, 8, 64)};
  save_kernels("app.db", {{"Flux", code("sm_90", 32, 64)}, own});
  CHECK(contains(must(kstat({"check", "app.db", "--max-registers", "32", "--max-stack", "0", "--strict"})).out,
                 "Passed: 1 kernel checked.\n"));
  write_file("all.csv", "label,max_registers\n*,32\n");
  CHECK(faults({"app.db", "--budget", "all.csv", "--strict"}).empty());
  write_file("named.csv", "label,max_registers\nKokkos::*,32\n");
  CHECK(faults({"app.db", "--budget", "named.csv"}) == Words{"registers"});
  save_kernels("own.db", {own});
  CHECK(contains(run(kstat({"check", "own.db", "--max-stack", "0"})).err, "all its kernels are Kokkos's own"));
}

TEST_CASE_FIXTURE(Scratch, "each instance of a template that gained a parameter is held to its own predecessor") {
  const auto save_instances = [](const std::string& path, const char* first, const Words& lasts, std::uint64_t grown) {
    std::vector<std::pair<std::string, DeviceCode>> kernels;
    for (std::uint64_t n = 1; n <= 12; ++n) {
      for (const std::string& last : lasts) {
        const std::uint64_t more = n == grown && last == lasts.back() ? 1 : 0;
        kernels.emplace_back("Stencil<" + (first + std::to_string(n)) + last + '>',
                             code("sm_90", 32, 64, 8 * n + more));
      }
    }
    save_kernels(path, kernels);
  };
  save_instances("old.db", "", {""}, 0);
  const Words check{"new.db", "--baseline", "old.db", "--resources"};
  for (const auto& [first, lasts] : {std::pair<const char*, Words>{"", {", true"}},
                                     {"float, ", {""}},
                                     {"", {", true", ", false"}},
                                     {"", {", false", ", true"}}}) {
    CAPTURE(lasts);
    save_instances("new.db", first, lasts, 0);
    CHECK(faults(check).empty());
    CHECK(faults(check + Words{"--only", "resources", "--strict"}) ==
          (lasts.size() == 1 ? Words{} : Words{"guessed-resources"}));
    std::filesystem::remove("new.db");
    save_instances("new.db", first, lasts, 5);
    CHECK(messages(check) == Words{"stack 40 → 41 bytes on sm_90; the match is a guess"});
    CHECK(contains(run(kstat(Words{"check"} + check)).out, "may have been Stencil<5>"));
    std::filesystem::remove("new.db");
  }
}

TEST_CASE_FIXTURE(Scratch, "a new lambda of its neighbours' size is not taken for one of them") {
  const auto save_lambdas = [](const std::string& path, const std::vector<std::uint64_t>& stacks) {
    std::vector<std::pair<std::string, DeviceCode>> kernels;
    kernels.reserve(stacks.size());
    for (const std::uint64_t stack : stacks)
      kernels.emplace_back("(lambda at app.cpp:" + std::to_string(10 + kernels.size()) + ":9)",
                           code("sm_90", 32, 64, stack));
    save_kernels(path, kernels);
  };
  save_lambdas("old.db", {0, 16, 32});
  save_lambdas("first.db", {64, 0, 16, 32});
  save_lambdas("last.db", {0, 16, 32, 64});
  for (const char* file : {"first.db", "last.db"}) CHECK(faults({file, "--baseline", "old.db", "--resources"}).empty());
}

}  // namespace
}  // namespace kstat::test
