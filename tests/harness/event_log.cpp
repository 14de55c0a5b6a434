#include "harness/event_log.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "store/read.hpp"

namespace kstat::test {
namespace {

// Counts of events, keyed by "KIND NAME" or by "KIND". Their bytes are under the same key followed by " bytes".
using Sums = std::map<std::string, double>;

void add(Sums& sums, const std::string& key, double count, double bytes) {
  sums[key] += count;
  if (bytes != 0) sums[key + " bytes"] += bytes;
}

std::string compared(const std::string& what, Sums logged, Sums reported) {
  std::string text;
  for (const auto& [key, value] : reported) logged[key];
  for (const auto& [key, value] : logged) {
    if (std::abs(value - reported[key]) > 1e-3)
      text += what + ", " + key + ": logged " + std::to_string(value) + ", kstat has " + std::to_string(reported[key]) +
              '\n';
  }
  return text;
}

Sums stored_totals(const std::string& database) {
  const Profile profile = read_profile(database);
  const Run& run = profile.runs.begin()->second;
  Sums sums;
  for (const Count& count : run.counts)
    add(sums, "launch " + profile.kernels.at(count.kernel).label.value_or(""), static_cast<double>(count.launches), 0);
  for (const Operation& one : run.operations) {
    const std::string name = one.kind == OperationKind::copy ? one.source_name + " → " + one.name : one.name;
    add(sums, std::string(word(one.kind)) + ' ' + name, static_cast<double>(one.count),
        static_cast<double>(one.bytes.value_or(Amounts{}).total));
  }
  return sums;
}

// kstat's counts for the set-up and for the steps must add up to the log's counts for all entries of the region.
std::string step_differences(const std::string& database, const std::vector<Sums>& entries) {
  Sums logged;
  Sums reported;
  const auto steps = static_cast<double>(entries.size() - 1);
  for (const Row& row : json_rows({"steps", database, "--region", "step"}, "totals")) {
    if (row.at("per_step").empty()) continue;
    const std::string& kind = row.at("kind");
    std::vector<double> counts;
    counts.reserve(entries.size());
    for (const Sums& entry : entries) counts.push_back(entry.count(kind) != 0 ? entry.at(kind) : 0);
    for (const double count : counts) logged[kind] += count;
    reported[kind] = std::stod(row.at("per_step")) * steps + std::stod(row.at("in_set_up"));
    if (std::stod(row.at("in_set_up")) != counts.front()) continue;
    logged[kind + " least"] = *std::min_element(counts.begin() + 1, counts.end());
    logged[kind + " most"] = *std::max_element(counts.begin() + 1, counts.end());
    reported[kind + " least"] = std::stod(row.at("min_per_step"));
    reported[kind + " most"] = std::stod(row.at("max_per_step"));
    if (row.at("bytes_per_step").empty()) continue;
    for (std::size_t i = 1; i < entries.size(); ++i)
      logged[kind + " bytes"] += entries[i].count(kind + " bytes") != 0 ? entries[i].at(kind + " bytes") / steps : 0;
    reported[kind + " bytes"] = std::stod(row.at("bytes_per_step"));
  }
  return compared("steps", logged, reported);
}

}  // namespace

std::string differences_from_log(const std::string& database) {
  Sums totals;
  std::vector<Sums> entries;
  for (const std::string& line : lines_of(read_file("events.log"))) {
    Words cells = split(line, '\t');
    cells.resize(4);
    if (cells[1] == "entry") {
      entries.emplace_back();
      continue;
    }
    add(totals, cells[1] + ' ' + cells[3], 1, std::stod(cells[2]));
    if (cells[0] != "0") add(entries.back(), cells[1], 1, std::stod(cells[2]));
  }
  if (totals.empty()) throw std::runtime_error("events.log is empty");
  return compared("totals", totals, stored_totals(database)) +
         (entries.size() > 1 ? step_differences(database, entries) : "");
}

}  // namespace kstat::test
