#include <doctest/doctest.h>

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
  return made;
}

void save_flux(const std::string& path, const std::vector<DeviceCode>& all, std::uint64_t size = 64) {
  Sample sample(std::hash<std::string>()(path));
  sample.launch("flux", host_site(size, "Flux"), 3);
  if (!all.empty()) sample.profile.device_code[sample.profile.sites.begin()->first] = all;
  sample.save(path);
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
  CHECK(faults({"app.db", "--baseline", "old.db"}).empty());
  CHECK(faults({"app.db", "--baseline", "old.db", "--resources"}) == Words{"lower-occupancy", "larger-stack"});
  CHECK(faults({"spills.db", "--baseline", "old.db", "--resources"}) == Words{"new-spills"});
  CHECK(faults({"old.db", "--baseline", "app.db", "--resources", "--strict"}).empty());
}

TEST_CASE_FIXTURE(Scratch, "resources that are not known never pass in silence") {
  save_flux("host.db", {});
  save_flux("app.db", {code("sm_90", 64, 32)});
  save_flux("older-gpu.db", {code("sm_80", 32, 64)});
  CHECK(contains(run(kstat({"check", "host.db", "--max-registers", "64"})).err, "host.db: no compiled device code"));
  CHECK(run(kstat({"check", "app.db", "--baseline", "host.db", "--resources"})).status == 2);
  CHECK(run(kstat({"check", "app.db", "--resources"})).status == 2);
  CHECK(faults({"app.db", "--baseline", "older-gpu.db", "--resources", "--strict"}) == Words{"unknown-resources"});
  write_file("budget.csv", "label,max_registers\n*,64\n");
  CHECK(contains(must(kstat({"check", "host.db", "--budget", "budget.csv"})).out,
                 "Not checked: the registers or stack of 1 kernel."));
}

}  // namespace
}  // namespace kstat::test
