#include "random_profile.hpp"

#include <sstream>

#include "store/ids.hpp"
#include "support/process.hpp"

namespace kstat::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }
  std::uint64_t large() { return std::uint64_t{random_()} << below(20); }
  std::string text() { return awkward_text(random_); }
  template <class T>
  std::optional<T> maybe(T value) {
    return below(4) != 0 ? std::optional(value) : std::nullopt;
  }
  template <class Enum>
  Enum any() {
    return static_cast<Enum>(below(kstat::WordsOf<Enum>::all.size()));
  }

 private:
  std::mt19937 random_;
};

Id id_of(std::uint64_t number) { return Hasher().add(number).id(); }

Site site_for(Id id) {
  Dice dice(id);
  return {static_cast<Source>(1 + dice.below(3)),
          dice.text(),
          std::uint64_t{64} + dice.below(2000),
          dice.maybe<std::uint64_t>(1U << dice.below(7)),
          dice.maybe(dice.below(32)),
          dice.any<Pattern>(),
          dice.any<Policy>(),
          dice.maybe(dice.below(7)),
          dice.maybe(dice.below(9)),
          dice.text(),
          dice.any<Hint>(),
          dice.maybe(dice.below(1025)),
          dice.maybe(dice.below(4)),
          dice.maybe(dice.below(99)),
          dice.text(),
          dice.any<Backend>(),
          dice.maybe<std::uint64_t>(dice.below(40'000)),
          dice.any<Mechanism>(),
          dice.below(64),
          dice.maybe(30'000 + dice.below(30'000)),
          dice.text(),
          {},
          dice.maybe(id_of(id))};
}

Layout random_layout(Dice& dice) {
  Layout layout{dice.text(), dice.maybe(dice.below(999)), {}, dice.below(2) == 0};
  for (std::uint32_t left = dice.below(4), depth = 0; left > 0; --left, depth = dice.below(depth + 2)) {
    layout.members.push_back({depth, dice.below(2) == 0, dice.text(), dice.text(), dice.below(32), dice.below(32),
                              dice.maybe<std::uint64_t>(8), dice.maybe(dice.below(8)), dice.maybe(dice.below(64))});
  }
  return layout;
}

Module module_for(Dice& dice) { return {std::string(dice.below(3), 'p'), std::string(dice.below(4), 'b')}; }

Id add_kernel(Profile& profile, Dice& dice, bool is_scanned, Dice& this_file) {
  Kernel kernel;
  if (is_scanned || dice.below(4) != 0) kernel.site = id_of(dice.below(12));
  Dice label(dice.below(6));
  if (!is_scanned) kernel.label = label.maybe(label.text());
  if (kernel.site) {
    const auto [site, is_new] = profile.sites.try_emplace(*kernel.site, site_for(*kernel.site));
    kernel.pattern = site->second.pattern;
    kernel.exec_space = site->second.exec_space;
    if (is_new) site->second.module = module_for(this_file);
    if (is_new && this_file.below(2) == 0) profile.layouts[*kernel.site] = random_layout(this_file);
  }
  profile.kernels[kernel_id(kernel)] = kernel;
  return kernel_id(kernel);
}

void add_run(Profile& profile, Id id, Dice& this_file) {
  const bool is_scan = id % 4 == 0;
  const std::uint32_t snapshot = is_scan ? 0 : this_file.below(3);
  Dice dice(id + snapshot);
  Run run;
  run.ending = is_scan ? Ending::scanned : static_cast<Ending>(1 + snapshot);
  run.program = Dice(dice.below(3)).text();
  run.executable = module_for(dice);
  if (!is_scan) {
    run.host = dice.text();
    run.pid = dice.maybe(dice.below(1U << 22U));
    run.rank = dice.maybe(dice.below(4));
    run.start_ns = dice.maybe(dice.large());
    run.duration_ns = snapshot;
    run.kokkos_version = dice.maybe(30'400 + dice.below(20'000));
    run.mode = dice.text();
    run.fenced = dice.maybe(dice.below(4) == 0);
    for (std::uint32_t i = 0, count = dice.below(5); i < count; ++i) {
      run.regions.push_back({i == 0 || dice.below(3) == 0 ? no_region : dice.below(i),
                             static_cast<RegionKind>(1 + dice.below(2)), dice.text(), dice.large(), dice.large(),
                             dice.below(2) == 0});
    }
    if (dice.below(2) == 0) run.notes['n' + dice.text()] = dice.large();
  }
  std::map<std::pair<Id, RegionIndex>, Count> counts;
  for (std::uint32_t left = dice.below(9); left > 0; --left) {
    Count count{add_kernel(profile, dice, is_scan, this_file), no_region, 0, std::nullopt};
    if (!run.regions.empty() && dice.below(3) != 0) count.region = dice.below(run.regions.size());
    if (!is_scan) count = {count.kernel, count.region, 1 + dice.large(), dice.maybe(dice.large())};
    counts[{count.kernel, count.region}] = count;
  }
  for (const auto& [key, count] : counts) run.counts.push_back(count);
  profile.runs[id] = run;
}

template <class T>
void spell(std::ostream& out, const T& value) {
  if constexpr (std::is_enum_v<T>) {
    out << static_cast<int>(value) << '|';
  } else {
    out << value << '|';
  }
}
template <class T>
void spell(std::ostream& out, const std::optional<T>& value) {
  value ? spell(out, *value) : spell(out, "unknown");
}
template <class... T>
void line(std::ostream& out, const T&... values) {
  (spell(out, values), ...);
  out << '\n';
}

}  // namespace

Profile random_profile(std::mt19937& random) {
  Dice dice(random());
  Profile profile;
  for (std::uint32_t left = 1 + dice.below(4); left > 0; --left) add_run(profile, id_of(100 + dice.below(16)), dice);
  return profile;
}

std::string spelled(const Profile& profile) {
  std::ostringstream out;
  for (const auto& [id, s] : std::map<Id, Site>(profile.sites.begin(), profile.sites.end())) {
    line(out, "site", id, s.source, s.functor_type, s.functor_size, s.functor_align, s.traits, s.pattern, s.policy,
         s.rank, s.index_size, s.work_tag, s.hint, s.max_threads, s.min_blocks, s.reducer_size, s.exec_space, s.backend,
         s.closure_size, s.mechanism, s.flags, s.kokkos_version, s.compiler, s.module.path, s.module.build_id,
         s.record_offset);
  }
  for (const auto& [id, k] : std::map<Id, Kernel>(profile.kernels.begin(), profile.kernels.end()))
    line(out, "kernel", id, k.site, k.label, k.pattern, k.exec_space);
  for (const auto& [id, run] : profile.runs) {
    line(out, "run", id, run.ending, run.program, run.executable.path, run.executable.build_id, run.host, run.pid,
         run.rank, run.start_ns, run.duration_ns, run.kokkos_version, run.mode, run.fenced);
    for (const Region& r : run.regions) line(out, r.parent, r.kind, r.name, r.entries, r.total_ns, r.left_open);
    for (const Count& c : run.counts) line(out, c.kernel, c.region, c.launches, c.total_ns);
    for (const auto& [name, value] : run.notes) line(out, name, value);
  }
  for (const auto& [id, layout] : profile.layouts) {
    line(out, "layout", id, layout.file, layout.line, layout.from_debug_info);
    for (const Member& m : layout.members) {
      line(out, m.depth, m.is_base, m.name, m.type, m.offset, m.size, m.align, m.bit_offset, m.bit_size);
    }
  }
  return out.str();
}

std::string sql(const std::string& path, const std::string& statements) {
  return must({"sqlite3", "-init", "/dev/null", "-batch", "-bail", path, statements}).out;
}

}  // namespace kstat::test
