#include "random_profile.hpp"

#include <sstream>

#include "harness/process.hpp"
#include "profile/ids.hpp"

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
          dice.maybe(id_of(id)),
          dice.any<Mechanism>()};
}

CodeCounts random_counts(Dice& dice) {
  return {dice.below(999), dice.below(99), dice.maybe(dice.below(99)), dice.below(99), dice.below(9),
          dice.below(9),   dice.below(9)};
}

std::vector<DeviceCode> random_device_code(Dice& dice) {
  std::vector<DeviceCode> all(1 + dice.below(2));
  for (DeviceCode& code : all) {
    code = {dice.text(),
            dice.maybe(dice.below(256)),
            dice.maybe(dice.below(99)),
            dice.maybe(dice.large()),
            dice.maybe(dice.large()),
            dice.maybe(dice.below(2) == 0),
            {dice.any<Reading>(), {}, dice.maybe(dice.below(2) == 0), dice.any<Writing>()}};
    code.code_bytes = dice.maybe(dice.large());
    code.bound_threads = dice.maybe(dice.below(1025));
    code.least_registers = dice.maybe(dice.below(256));
    code.copies = dice.maybe(dice.below(99));
    code.has_runtime = dice.maybe(dice.below(2) == 0);
    code.counts = dice.maybe(random_counts(dice));
    for (std::uint32_t left = dice.below(3); left > 0; --left) {
      code.lines.push_back({{dice.text(), dice.maybe(dice.large())}, random_counts(dice)});
      code.shares.push_back({dice.text(), dice.below(99999)});
    }
    code.warps = dice.maybe(dice.below(49));
    code.most_warps = dice.maybe(48U);
    for (std::uint32_t left = dice.below(3); left > 0; --left) {
      code.reads.spans.push_back(
          {std::int64_t{dice.below(999)} - 99, dice.below(99), static_cast<Access>(1 + dice.below(6))});
    }
  }
  return all;
}

std::optional<Amounts> random_amounts(Dice& dice) {
  return dice.maybe(Amounts{dice.large(), dice.large(), dice.large()});
}

Period random_period(Dice& dice) { return dice.below(4) != 0 ? Period{1 + dice.large(), 1 + dice.large()} : Period{}; }

Operation random_operation(Dice& dice, const Count& count) {
  return {static_cast<OperationKind>(2 + dice.below(3)),
          count.region,
          dice.text(),
          dice.text(),
          dice.text(),
          dice.text(),
          dice.maybe(dice.below(4)),
          dice.below(2) == 0,
          dice.below(2) == 0,
          dice.large(),
          dice.maybe(dice.large()),
          random_amounts(dice),
          random_period(dice),
          dice.large(),
          dice.large()};
}

// Of the last operation, or of all of its kind.
Unevenness random_unevenness(Dice& dice, const Run& run) {
  return {run.operations.back().region,
          run.operations.back().kind,
          dice.maybe(static_cast<std::uint32_t>(run.operations.size() - 1)),
          dice.large(),
          dice.large(),
          dice.large(),
          dice.large(),
          dice.large(),
          dice.large(),
          std::to_string(dice.large()) + "x2",
          dice.maybe(dice.large())};
}

Shape random_shape(Dice& dice) {
  return {{dice.large(), dice.below(3), dice.below(3), dice.below(3), dice.below(3), dice.below(3)},
          dice.below(2),
          dice.below(2),
          dice.below(99),
          dice.below(33),
          {dice.large(), dice.large()},
          {dice.below(9), dice.below(9)},
          dice.below(2)};
}

Layout random_layout(Dice& dice) {
  Layout layout{dice.text(), dice.maybe(dice.below(999)), {}, dice.below(2) == 0};
  for (std::uint32_t left = dice.below(4), depth = 0; left > 0; --left, depth = dice.below(depth + 2)) {
    layout.members.push_back({depth, dice.below(2) == 0, dice.text(), dice.text(), dice.below(32), dice.below(32),
                              dice.maybe<std::uint64_t>(8), dice.maybe(dice.below(8)), dice.maybe(dice.below(64)),
                              false, dice.maybe(dice.below(2) == 0)});
    layout.members.back().host_function = dice.text();
    layout.members.back().is_for_host = dice.maybe(dice.below(2) == 0);
  }
  layout.body = dice.any<KernelBody>();
  if (!layout.members.empty() && dice.below(2) == 0) layout.elements["T[2]"] = layout.members;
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
    if (is_new && this_file.below(2) == 0) {
      site->second.linkage = {this_file.text(), this_file.text(),       this_file.text(),
                              this_file.text(), this_file.any<Route>(), this_file.text()};
      site->second.closure_min = Dice(*kernel.site).maybe<std::uint64_t>(512);
      site->second.closure_max =
          site->second.closure_min ? Dice(*kernel.site + 1).maybe<std::uint64_t>(640) : std::nullopt;
      profile.device_code[*kernel.site] = random_device_code(this_file);
    }
  }
  profile.kernels[kernel_id(kernel)] = kernel;
  return kernel_id(kernel);
}

// What a run has and a scan lacks.
void add_process(Run& run, Dice& dice, std::uint32_t snapshot) {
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
                           dice.below(2) == 0, dice.maybe(dice.large()), dice.below(3), dice.large(), dice.large(),
                           dice.large(), random_period(dice), dice.maybe(dice.below(2) == 0)});
  }
  if (dice.below(2) == 0) run.notes['n' + dice.text()] = dice.large();
}

void add_run(Profile& profile, Id id, Dice& this_file) {
  const bool is_scan = id % 4 == 0;
  const std::uint32_t snapshot = is_scan ? 0 : this_file.below(3);
  Dice dice(id + snapshot);
  Run run;
  run.ending = is_scan ? Ending::scanned : static_cast<Ending>(1 + snapshot);
  run.program = Dice(dice.below(3)).text();
  run.executable = module_for(dice);
  if (!is_scan) add_process(run, dice, snapshot);
  std::map<std::pair<Id, RegionIndex>, Count> counts;
  for (std::uint32_t left = dice.below(9); left > 0; --left) {
    Count count{add_kernel(profile, dice, is_scan, this_file), no_region, 0, std::nullopt};
    if (!run.regions.empty() && dice.below(3) != 0) count.region = dice.below(run.regions.size());
    if (!is_scan) {
      count = {count.kernel,
               count.region,
               1 + dice.large(),
               dice.maybe(dice.large()),
               dice.maybe(dice.below(9)),
               random_amounts(dice),
               random_period(dice)};
    }
    counts[{count.kernel, count.region}] = count;
  }
  for (const auto& [key, count] : counts) run.counts.push_back(count);
  for (const Count& count : run.counts) {
    if (is_scan) run.source_files.push_back({dice.text(), dice.below(2) == 0});
    if (dice.below(4) == 0)
      run.host_accesses.push_back(
          {dice.text(), {dice.text(), dice.maybe(dice.large())}, dice.text(), dice.text(), dice.any<OnHost>()});
    if (is_scan || dice.below(2) == 0) continue;
    run.shapes[count.kernel].push_back(random_shape(dice));
    run.operations.push_back(random_operation(dice, count));
    if (count.region != no_region) run.unevenness.push_back(random_unevenness(dice, run));
    run.pointers.push_back({count.kernel, dice.below(99), static_cast<PointerKind>(1 + dice.below(4)), dice.text()});
  }
  run.first_format = dice.maybe(2U);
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
void spell(std::ostream& out, const Amounts& all) { out << all.total << ' ' << all.least << ' ' << all.most << '|'; }
void spell(std::ostream& out, const Period& period) { out << period.first_ns << ' ' << period.last_ns << '|'; }
template <class T>
void spell(std::ostream& out, const std::optional<T>& value) {
  value ? spell(out, *value) : spell(out, "unknown");
}
template <class... T>
void line(std::ostream& out, const T&... values) {
  (spell(out, values), ...);
  out << '\n';
}

void spell_binary_facts(std::ostringstream& out, const Profile& profile) {
  for (const auto& [id, layout] : profile.layouts) {
    line(out, "layout", id, layout.file, layout.line, layout.from_debug_info, layout.body);
    for (const Member& m : layout.members) {
      line(out, m.depth, m.is_base, m.name, m.type, m.offset, m.size, m.align, m.bit_offset, m.bit_size, m.is_public,
           m.host_function, m.is_for_host);
    }
    for (const auto& [type, element] : layout.elements) {
      for (const Member& m : element) line(out, type, m.depth, m.name, m.type, m.offset, m.size, m.align);
    }
  }
  for (const auto& [id, all] : profile.device_code) {
    for (const DeviceCode& c : all) {
      line(out, "code", id, c.arch, c.registers, c.scalar_registers, c.stack_bytes, c.shared_bytes, c.spills,
           c.reads.copies_to_stack, c.reads.reading, c.warps, c.most_warps, c.reads.writes, c.code_bytes,
           c.bound_threads, c.least_registers, c.copies, c.has_runtime);
      const auto counted = [&](const CodeCounts& n) {
        line(out, n.instructions, n.stack_accesses, n.spill_accesses, n.fp64_ops, n.fp64_round_trips, n.cas_loops,
             n.int64_divisions);
      };
      if (c.counts) counted(*c.counts);
      for (const LineCounts& l : c.lines) line(out, l.source.file, l.source.line), counted(l.counts);
      for (const CodeShare& s : c.shares) line(out, s.file, s.bytes);
      for (const ReadSpan& r : c.reads.spans) line(out, r.offset, r.size, r.access);
    }
  }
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
         s.record_offset, s.untuned_mechanism, s.linkage.symbol, s.linkage.functor_type, s.linkage.work_tag,
         s.linkage.source_file, s.linkage.route, s.closure_min, s.closure_max, s.linkage.host_call);
  }
  for (const auto& [id, k] : std::map<Id, Kernel>(profile.kernels.begin(), profile.kernels.end()))
    line(out, "kernel", id, k.site, k.label, k.pattern, k.exec_space);
  for (const auto& [id, run] : profile.runs) {
    line(out, "run", id, run.ending, run.program, run.executable.path, run.executable.build_id, run.host, run.pid,
         run.rank, run.start_ns, run.duration_ns, run.kokkos_version, run.mode, run.fenced, run.first_format);
    for (const SourceFile& f : run.source_files) line(out, f.name, f.is_hooked);
    for (const HostAccess& a : run.host_accesses)
      line(out, a.function, a.source.file, a.source.line, a.helper, a.space, a.runs);
    for (const auto& [kernel, shapes] : run.shapes) {
      for (const Shape& s : shapes) {
        line(out, kernel, s.tile[0], s.tile[1], s.tile[2], s.tile[3], s.tile[4], s.tile[5], s.is_default_tile,
             s.iterates_right, s.team_size, s.vector_length, s.team_scratch[0], s.team_scratch[1], s.thread_scratch[0],
             s.thread_scratch[1], s.names_space);
      }
    }
    for (const Pointer& p : run.pointers) line(out, p.kernel, p.offset, p.kind, p.space);
    for (const Operation& o : run.operations) {
      line(out, o.kind, o.region, o.name, o.space, o.source_name, o.source_space, o.instance, o.is_nested,
           o.is_in_place, o.count, o.total_ns, o.bytes, o.period, o.when_idle, o.longest_run);
    }
    for (const Unevenness& u : run.unevenness) {
      line(out, u.region, u.kind, u.item, u.in_first, u.bytes_in_first, u.in_later, u.least, u.most, u.last_entry,
           u.by_entry, u.bytes_in_later);
    }
    for (const Region& r : run.regions) {
      line(out, r.parent, r.kind, r.name, r.entries, r.total_ns, r.left_open, r.later_entries, r.first_entries,
           r.paused_ns, r.first_ns, r.first_timed_ns, r.period, r.lacks_threads);
    }
    for (const Count& c : run.counts)
      line(out, c.kernel, c.region, c.launches, c.total_ns, c.instance, c.iterations, c.period);
    for (const auto& [name, value] : run.notes) line(out, name, value);
  }
  spell_binary_facts(out, profile);
  return out.str();
}

std::string sql(const std::string& path, const std::string& statements) {
  return must({"sqlite3", "-init", "/dev/null", "-batch", "-bail", path, statements}).out;
}

}  // namespace kstat::test
