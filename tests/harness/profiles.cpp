#include "harness/profiles.hpp"

#include <kstat/record.h>

#include "harness/files.hpp"
#include "profile/ids.hpp"
#include "store/write.hpp"

namespace kstat::test {

Site host_site(std::uint64_t functor_size, const std::string& type) {
  Site site;
  site.source = Source::record;
  site.functor_type = type;
  site.functor_size = functor_size;
  site.functor_align = 8;
  site.traits = KSTAT_TRAIT_TRIVIALLY_COPYABLE | KSTAT_TRAIT_TRIVIALLY_DESTRUCTIBLE | KSTAT_TRAIT_STANDARD_LAYOUT;
  site.pattern = Pattern::for_each;
  site.policy = Policy::range;
  site.hint = Hint::none;
  site.exec_space = "Serial";
  site.backend = Backend::host;
  site.kokkos_version = 40501;
  site.module = {"/opt/app", "0123abcd"};
  return site;
}

Site symbol_site(const std::string& type, Mechanism mechanism, std::optional<std::uint64_t> size) {
  Site site;
  site.source = Source::symbol;
  site.functor_type = type;
  site.pattern = Pattern::for_each;
  site.policy = Policy::range;
  site.hint = Hint::none;
  site.exec_space = "Cuda";
  site.backend = Backend::cuda;
  site.mechanism = mechanism;
  site.closure_size = size;
  return site;
}

Sample::Sample(Id run_id) {
  Run& first = profile.runs[run_id];
  first.ending = Ending::finalized;
  first.program = "app";
  first.executable = host_site(0).module;
  first.host = "node";
  first.pid = 7;
  first.start_ns = 1'700'000'000'000'000'000;
  first.duration_ns = 1'000'000'000;
  first.kokkos_version = 40501;
  first.mode = "fast";
  first.fenced = false;
}

Sample& Sample::launch(const std::string& label, const std::optional<Site>& site, std::uint64_t launches,
                       RegionIndex region) {
  Kernel kernel{std::nullopt, label, site ? site->pattern : Pattern::for_each, site ? site->exec_space : "Serial"};
  if (site) {
    Hasher hasher;
    hasher.add(site->functor_type).add(site->work_tag).add(site->functor_size.value_or(0));
    hasher.add(word(site->pattern)).add(word(site->policy)).add(word(site->hint)).add(site->exec_space);
    kernel.site = hasher.add(site->record_offset.value_or(0)).id();
    profile.sites[*kernel.site] = *site;
  }
  profile.kernels[kernel_id(kernel)] = kernel;
  run().counts.push_back({kernel_id(kernel), region, launches, launches * 1000});
  return *this;
}

RegionIndex Sample::region(const std::string& name, RegionIndex parent) {
  run().regions.push_back({parent, RegionKind::region, name, 1, 1'000'000});
  return static_cast<RegionIndex>(run().regions.size() - 1);
}

void Sample::save(const std::string& path) const { test::save(profile, path); }

void save(const Profile& profile, const std::string& path) {
  write_file(path, "");
  write_profile(profile, path);
}

std::string awkward_text(std::mt19937& random) {
  static const std::vector<std::string> pieces{
      ",",  "\"", "\n", "\r\n",         "=1+1", "<script>", "</",      "\x1b[2J", "'",
      "\\", " ",  ";",  "\xe2\x80\xae", "é",    "字",       "🙂",    "\xff",    "\xc0\x80",
      "a",  "%s", "{}", "\xed\xa0\x80", "\t",   "--",       "\xc2\x9b"};
  std::string text;
  for (auto count = random() % 8; count > 0; --count) {
    text +=
        random() % 4 == 0 ? std::string(1, static_cast<char>(1 + random() % 255)) : pieces[random() % pieces.size()];
  }
  return text;
}

}  // namespace kstat::test
