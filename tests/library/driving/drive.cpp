#include "driving/drive.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "profile/hidden_transfers.hpp"

namespace kstat::test {

std::string driver_path(const std::string& name) { return build_path("tests/library/drivers/" + name); }

Words driver(const std::string& script) { return {driver_path("library_driver"), script}; }

Words recording(const Words& variables) {
  Words all = variables;
  for (const std::string& usual : with_library("app.db") + Words{"TMPDIR=."}) {
    const auto same_name = [&](const std::string& given) { return split(given, '=')[0] == split(usual, '=')[0]; };
    if (std::none_of(variables.begin(), variables.end(), same_name)) all.push_back(usual);
  }
  return all;
}

Recording::Recording(const std::string& database, const std::string& stderr_text)
    : profile(read_profile(database)), said(lines_of(stderr_text)) {}

std::uint64_t Recording::launches() const {
  std::uint64_t sum = 0;
  for (const Count& count : run().counts) sum += count.launches;
  return sum;
}

std::uint64_t Recording::launches(const std::string& label) const {
  std::uint64_t sum = 0;
  for (const Count& count : run().counts) sum += profile.kernels.at(count.kernel).label == label ? count.launches : 0;
  return sum;
}

std::uint64_t Recording::time_ns(const std::string& label) const {
  std::uint64_t sum = 0;
  for (const Count& count : run().counts) {
    if (profile.kernels.at(count.kernel).label == label) sum += count.total_ns.value_or(0);
  }
  return sum;
}

std::string Recording::sizes(const std::string& label) const {
  constexpr std::uint64_t unknown = std::numeric_limits<std::uint64_t>::max();
  std::map<std::uint64_t, std::uint64_t> by_size;
  for (const Count& count : run().counts) {
    const Kernel& kernel = profile.kernels.at(count.kernel);
    const Site* const site = profile.site_of(kernel);
    if (kernel.label == label) by_size[site != nullptr ? site->functor_size.value_or(0) : unknown] += count.launches;
  }
  std::string text;
  for (const auto& [size, count] : by_size) {
    text += (text.empty() ? "" : " ") + std::to_string(count) + "×" + (size == unknown ? "?" : std::to_string(size));
  }
  return text;
}

std::string Recording::path(RegionIndex index) const {
  if (index == no_region) return "";
  const Region& inner = run().regions.at(index);
  return inner.parent == no_region ? inner.name : path(inner.parent) + '/' + inner.name;
}

const Region& Recording::region(const std::string& wanted) const {
  for (RegionIndex i = 0; i < run().regions.size(); ++i) {
    if (path(i) == wanted) return run().regions[i];
  }
  throw std::runtime_error("no region " + wanted);
}

Counts Recording::launches_by_region() const {
  Counts counts;
  for (const Count& count : run().counts) {
    counts[path(count.region) + ':' + profile.kernels.at(count.kernel).label.value_or("?")] += count.launches;
  }
  return counts;
}

Counts Recording::oddities() const {
  Counts notes = run().notes;
  notes.erase(note::no_fence_events);
  notes.erase(note::working_threads);
  notes.erase(note::no_transfer_events);
  return notes;
}

Words run_script(const std::string& script, const Words& variables) {
  const Result result = must(driver(script), recording(variables));
  if (result.out != "done\n") throw std::runtime_error("the driver printed: " + result.out + result.err);
  return lines_of(result.err);
}

Recording record(const std::string& events, const Words& variables, std::size_t lines) {
  const Words said = run_script("init; " + events + "; finalize", variables);
  std::string text;
  for (const std::string& line : said) text += line + '\n';
  if (said.size() != lines) throw std::runtime_error("not " + std::to_string(lines) + " lines on stderr:\n" + text);
  return {"app.db", text};
}

Recording record_kokkos(const Words& arguments, const Words& variables) {
  const Words command = Words{driver_path("library_kokkos_cases")} + arguments;
  // A program that never finalizes Kokkos leaks what that holds.
  const Result alone = run(command, {"ASAN_OPTIONS=detect_leaks=0"});
  const Result watched = run(command, recording(variables));
  if (alone.out.empty() || watched.status != alone.status || watched.signal != alone.signal ||
      watched.out != alone.out || watched.err != alone.err) {
    throw std::runtime_error("alone, status " + std::to_string(alone.status) + ":\n" + alone.out + alone.err +
                             "with the library, status " + std::to_string(watched.status) + ":\n" + watched.out +
                             watched.err);
  }
  return {"app.db"};
}

void wait_for_launches(const std::string& database, std::uint64_t launches) {
  wait_until([&] { return std::filesystem::exists(database) && Recording(database).launches() >= launches; });
}

}  // namespace kstat::test
