// Profiles with chosen contents, for the tests of what reads them.
#pragma once

#include <random>

#include "profile/profile.hpp"

namespace kstat::test {

// A trivially copyable functor in a RangePolicy parallel_for, from a Serial build of Kokkos 4.5.1.
Site host_site(std::uint64_t functor_size, const std::string& type = "Functor");

// A RangePolicy parallel_for, as a scan of an unhooked CUDA build lists it.
Site symbol_site(const std::string& type, Mechanism mechanism, std::optional<std::uint64_t> size = std::nullopt);

// A profile of one finished run of the program "app".
class Sample {
 public:
  explicit Sample(Id run_id = 1);

  // Each launch takes a microsecond.
  Sample& launch(const std::string& label, const std::optional<Site>& site, std::uint64_t launches,
                 RegionIndex region = no_region);
  RegionIndex region(const std::string& name, RegionIndex parent = no_region);

  Run& run() { return profile.runs.begin()->second; }
  void save(const std::string& path) const;

  Profile profile;
};

void save(const Profile& profile, const std::string& path);

// Any bytes but zero, with many that mean something to CSV, JSON, HTML, SQL or a terminal.
std::string awkward_text(std::mt19937& random);

}  // namespace kstat::test
