// GPU builds with chosen kernels, and checks of them.
#pragma once

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"

namespace kstat::test {

struct Built {
  std::string type;
  DeviceCode code = plain_code();
  std::uint64_t closure_size = 96;
};

// Each kernel is on the line of its place in the list, unless `has_debug_info` is false.
inline GpuSample build_of(const std::vector<Built>& kernels, bool has_debug_info = true) {
  GpuSample sample;
  for (const auto& [type, code, closure_size] : kernels) {
    sample.kernel(type, {code}, 0, closure_size);
    if (!has_debug_info) continue;
    const Id site = sample.profile.kernels.at(sample.run().counts.back().kernel).site.value();
    const auto line = static_cast<std::uint32_t>(sample.run().counts.size());
    sample.profile.layouts[site] = {
        "app.cpp", line, {{0, false, "bytes_of_" + type, "char[8]", 0, closure_size - 32, 1}}, true};
  }
  for (auto& [id, site] : sample.profile.sites) site.module.build_id.clear();  // Else it would pass for the same build.
  return sample;
}

// K0, K1 and so on, of which no two have the same figures.
inline std::vector<Built> some_kernels(std::uint64_t count) {
  std::vector<Built> kernels;
  kernels.reserve(count);
  for (std::uint64_t i = 0; i < count; ++i)
    kernels.push_back({'K' + std::to_string(i), plain_code("sm_90", 100 + 16 * i)});
  return kernels;
}

inline void save_anew(const Sample& sample, const std::string& path = "app.db") {
  std::remove(path.c_str());
  sample.save(path);
}

// Returns the lock's text.
inline std::string accept(const Sample& sample) {
  save_anew(sample);
  must(kstat({"check", "app.db", "--accept"}));
  return read_file("kstat.lock");
}

inline Result check_of(const Sample& sample, const Words& options = {}) {
  save_anew(sample);
  return run(kstat(Words{"check", "app.db"} + options));
}

// The rules that fail.
inline Words failures_of(const Sample& sample, const Words& options = {}) {
  Words rules;
  for (const Row& row : rows_with(parse_csv(check_of(sample, options + Words{"--format", "csv"}).out), "fails", "true"))
    rules.push_back(row.at("fault"));
  return rules;
}

}  // namespace kstat::test
