#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

void save_stacks(const std::string& path, const std::vector<std::pair<std::string, std::uint64_t>>& stacks) {
  Sample sample(std::hash<std::string>()(path));
  sample.launch("flux", host_site(64, "Flux"), 3);
  for (const auto& [arch, stack] : stacks)
    sample.profile.device_code[sample.profile.sites.begin()->first].push_back({arch, 32, {}, stack, 0, false});
  sample.save(path);
}

TEST_CASE_FIXTURE(Scratch, "a diff shows both sides on one architecture, and prefers one that got worse") {
  save_stacks("old.db", {{"sm_86", 16}, {"sm_80", 24}});
  save_stacks("new.db", {{"sm_90", 800}, {"sm_86", 8}, {"sm_80", 32}});
  save_stacks("amd.db", {{"gfx90a", 400}});
  const auto shown = [](const char* file) {
    const Row row = json_rows({"diff", "old.db", file, "--all"}, "changes").at(0);
    return Words{row.at("old_arch"), row.at("old_stack_bytes"), row.at("new_arch"), row.at("new_stack_bytes")};
  };
  CHECK(shown("new.db") == Words{"sm_80", "24", "sm_80", "32"});
  CHECK(contains(must(kstat({"diff", "old.db", "new.db"})).out, "sm_80         32  24 → 32"));
  CHECK(shown("amd.db") == Words{"", "", "", ""});
  CHECK(contains(must(kstat({"diff", "old.db", "amd.db"})).out, "no architecture in common"));
}

}  // namespace
}  // namespace kstat::test
