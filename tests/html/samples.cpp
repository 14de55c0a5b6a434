#include "samples.hpp"

namespace kstat::test {
namespace {

void add_scanned(Sample& sample, Id id, const Site& site, std::optional<std::int64_t> bytes_read) {
  sample.profile.sites[id] = site;
  sample.profile.kernels[id] = {id, std::nullopt, site.pattern, site.exec_space};
  sample.run().counts.push_back({id, no_region, 0, std::nullopt});
  if (bytes_read)
    sample.profile.device_code[id] = {
        {"sm_80", 40, {}, 0, 0, false, {Reading::done, {{0, *bytes_read, Access::load}}}}};
}

}  // namespace

Site cuda_site(std::uint64_t functor_size, const std::string& type, Mechanism mechanism) {
  Site site = host_site(functor_size, type);
  site.exec_space = "Cuda";
  site.backend = Backend::cuda;
  site.closure_size = functor_size + 32;
  site.mechanism = mechanism;
  return site;
}

void add_code(Sample& sample, const std::string& type, std::uint32_t registers, const std::vector<ReadSpan>& reads) {
  for (const auto& [id, site] : sample.profile.sites) {
    if (site.functor_type != type) continue;
    sample.profile.device_code[id] = {
        {"sm_90", registers, {}, 0, 0, false, {Reading::done, reads}, 2048 / registers, 64}};
  }
}

void add_members(Sample& sample, const std::string& type, std::vector<Member> members) {
  for (Member& member : members) member.is_public = true;
  for (const auto& [id, site] : sample.profile.sites) {
    if (site.functor_type == type) sample.profile.layouts[id] = {"flux.cpp", 7, members, true};
  }
}

void save_app(const std::string& path, std::uint64_t flux_size) {
  Sample sample(flux_size);
  sample.launch("flux", host_site(flux_size, "Flux"), 10)
      .launch("update", host_site(96, "Update"), 300)
      .launch("walls", host_site(8, "Walls"), 20);
  add_members(sample, "Flux",
              {{0, false, "on", "bool", 0, 1, 1}, {0, false, "table", "double[]", 8, flux_size - 8, 8}});
  sample.save(path);
}

Sample gpu_sample() {
  Site on_host = host_site(700, "Output");
  on_host.backend = Backend::cuda;
  Site tuned = cuda_site(1000, "Tuned", Mechanism::argument);
  tuned.untuned_mechanism = Mechanism::constant;
  tuned.flags = KSTAT_FLAG_TUNING | KSTAT_FLAG_RULED;
  Sample sample;
  sample.launch("flux", cuda_site(600, "Flux", Mechanism::constant), 50)
      .launch("huge", cuda_site(40000, "Huge", Mechanism::global), 10)
      .launch("left", cuda_site(96, "Left", Mechanism::argument), 10)
      .launch("right", cuda_site(96, "Right", Mechanism::argument), 10)
      .launch("output", on_host, 10)
      .launch("forced", tuned, 10);
  add_members(sample, "Flux",
              {{0, false, "params", "Parameters", 0, 592, 8},
               {1, false, "gamma", "double", 0, 8, 8},
               {1, false, "times", "double[73]", 8, 584, 8},
               {0, false, "dt", "double", 592, 8, 8}});
  add_code(sample, "Flux", 64, {{0, 8, Access::load}, {592, 8, Access::load}});
  add_code(sample, "Huge", 32, {{0, 8, Access::load}, {100, 39900, Access::possible}});
  return sample;
}

Sample unhooked_scan(const std::string& program, Id run_id) {
  Sample sample(run_id);
  sample.run().ending = Ending::scanned;
  sample.run().program = program;
  sample.run().kokkos_version.reset();
  Id id = run_id << 56U;
  const auto next_id = [&] { return id += Id{1} << 44U; };
  for (std::uint64_t i = 0; i < 240; ++i) {
    Site site =
        symbol_site("md::Compute<md::Pair" + std::to_string(i / 4) + "<Kokkos::Cuda>, " + std::to_string(i % 4) + '>',
                    Mechanism::constant);
    const std::uint64_t size = 2000 + 40 * i;
    if (i < 120) site.closure_size = size;
    if (i >= 120 && i < 200) site.closure_min = size - 8, site.closure_max = size;
    add_scanned(sample, next_id(), site, i < 200 ? std::optional<std::int64_t>(i < 100 ? 64 : size) : std::nullopt);
  }
  for (std::uint64_t i = 0; i < 30; ++i) {
    Site site = symbol_site("md::Small" + std::to_string(i % 29), Mechanism::argument);
    site.closure_size = 64 + 8 * i;
    add_scanned(sample, next_id(), site, 32);
  }
  return sample;
}

}  // namespace kstat::test
