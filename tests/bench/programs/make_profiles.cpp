// Usage: make_profiles FOLDER RANKS KERNELS. Writes one database for each rank, as large applications leave them: each
// kernel has a site of its own with a long type name, and one in four has only the label that Kokkos makes up.
#include <fstream>
#include <random>

#include "profile/ids.hpp"
#include "store/write.hpp"

namespace {

using namespace kstat;  // NOLINT(google-build-using-namespace)

constexpr RegionIndex regions = 20;

void add_kernel(Profile& profile, std::uint64_t number, std::mt19937_64& random) {
  const std::string name = "Package" + std::to_string(number);
  Site site;
  site.source = Source::record;
  site.functor_type = "physics::" + name +
                      "<Kokkos::Device<Kokkos::Cuda, Kokkos::CudaSpace>, double>::update(const physics::Mesh&, "
                      "Kokkos::View<double**, Kokkos::LayoutLeft>) const::<lambda(int)>";
  site.functor_size = 8 + random() % 128 * 8;
  site.functor_align = 8;
  site.traits = 20;
  site.pattern = number % 5 == 0 ? Pattern::reduce : Pattern::for_each;
  site.policy = Policy::range;
  site.rank = 1;
  site.hint = Hint::none;
  site.exec_space = "Serial";
  site.backend = Backend::host;
  site.kokkos_version = 40501;
  site.compiler = "GCC 12.2.0";
  site.module = {"/home/someone/projects/physics/build/bin/physics", std::string(40, 'b')};
  site.record_offset = 512 * number;
  const Id id = site_id(site.functor_type, 512 * number);
  const std::string label = number % 4 == 0 ? site.functor_type : "physics::" + name + "::update_cell_fluxes";
  const Kernel kernel{id, label, site.pattern, site.exec_space};
  profile.sites[id] = site;
  profile.kernels[kernel_id(kernel)] = kernel;
}

Run make_run(const Profile& profile, std::uint32_t rank, std::mt19937_64& random) {
  Run run;
  run.ending = Ending::finalized;
  run.program = "physics";
  run.executable = profile.sites.begin()->second.module;
  run.host = "node" + std::to_string(rank / 8);
  run.pid = 1000 + rank;
  run.rank = rank;
  run.duration_ns = 3'600'000'000'000;
  run.fenced = false;
  for (RegionIndex i = 0; i < regions; ++i) {
    run.regions.push_back(
        {i == 0 ? no_region : i / 4, RegionKind::region, "phase " + std::to_string(i), 1000, 1'000'000'000});
  }
  for (const auto& [id, kernel] : profile.kernels) {
    const std::uint64_t launches = 1 + random() % 100'000;
    run.counts.push_back({id, static_cast<RegionIndex>(id % regions), launches, launches * (1000 + random() % 9000)});
  }
  return run;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::mt19937_64 random(1);
  Profile profile;
  for (std::uint64_t number = std::stoul(argv[3]); number > 0; --number) add_kernel(profile, number, random);
  for (std::uint32_t rank = 0; rank < std::stoul(argv[2]); ++rank) {
    profile.runs.clear();
    profile.runs[random()] = make_run(profile, rank, random);
    const std::string path = std::string(argv[1]) + "/app.rank" + std::to_string(rank) + ".db";
    std::ofstream(path).close();
    write_profile(profile, path);
  }
  return 0;
}
