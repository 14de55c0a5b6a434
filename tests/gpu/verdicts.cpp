#include "verdicts.hpp"

#include <set>

#include "harness/files.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {

std::vector<Row> findings(const Words& arguments) {
  return parse_csv(run(kstat_with_disassemblers(Words{"lint", "--format", "csv"} + arguments)).out);
}

Words debug_flags(const std::string& toolchain) {
  return contains(toolchain, "hip") ? Words{"-w", "-g", "-fstandalone-debug"} : Words{"-w", "-g"};
}

Words verdicts_of(const Words& arguments) {
  std::set<std::string> all;
  for (const Row& row : findings(arguments)) {
    if (row.at("rule") == "closure-on-stack" || row.at("line").empty()) continue;
    const std::string member = row.at("member").empty() ? "" : ' ' + row.at("member");
    all.insert(row.at("line") + ' ' + row.at("severity") + ' ' + row.at("rule") + member);
  }
  return {all.begin(), all.end()};
}

Words verdicts_in(const std::string& source, const std::string& toolchain) {
  std::set<std::string> all;
  int number = 0;
  for (const std::string& line : lines_of(read_file(source))) {
    ++number;
    const std::size_t start = line.find("  // ");
    if (start == std::string::npos) continue;
    std::string comment = line.substr(start + 4);
    if (const std::size_t colon = comment.find(':'); colon != std::string::npos) {
      if (contains(toolchain, split(comment.substr(0, colon), ' ').back())) continue;
      comment.erase(0, colon + 1);
    }
    for (const std::string& one : split(comment, ',')) all.insert(std::to_string(number) + one);
  }
  return {all.begin(), all.end()};
}

}  // namespace kstat::test
