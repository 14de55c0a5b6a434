// A profile as plain data: what a database holds. An empty string or optional, or `unknown`, is a fact not known.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/id_map.hpp"
#include "store/layout.hpp"
#include "store/version.hpp"
#include "store/words.hpp"

namespace kstat {

// An executable, shared library or object file.
struct Module {
  std::string path;
  std::string build_id;  // In hex.
};

// One instantiation of a dispatch. The fields mean what those of kstat_record do.
struct Site {
  Source source = Source::unknown;
  std::string functor_type;
  std::optional<std::uint64_t> functor_size;
  std::optional<std::uint64_t> functor_align;
  std::optional<std::uint32_t> traits;
  Pattern pattern = Pattern::unknown;
  Policy policy = Policy::unknown;
  std::optional<std::uint32_t> rank;
  std::optional<std::uint32_t> index_size;
  std::string work_tag;
  Hint hint = Hint::unknown;
  std::optional<std::uint32_t> max_threads;
  std::optional<std::uint32_t> min_blocks;
  std::optional<std::uint32_t> reducer_size;
  std::string exec_space;
  Backend backend = Backend::unknown;
  std::optional<std::uint64_t> closure_size;  // As built.
  Mechanism mechanism = Mechanism::unknown;   // As built.
  std::uint32_t flags = 0;
  std::optional<Version> kokkos_version;
  std::string compiler;
  Module module;
  std::optional<std::uint64_t> record_offset;  // The record's address in its module.

  std::optional<bool> has_trait(std::uint32_t trait) const {
    return traits ? std::optional((*traits & trait) != 0) : std::nullopt;
  }
  // Reported by kstat::launch: with no closure around it, and never fenced.
  bool is_outside_kokkos() const { return source == Source::record && backend == Backend::unknown; }
  bool has_flag(std::uint32_t flag) const { return (flags & flag) != 0; }
};

// A site under one label. A launch that did not pass the hook has no site, and a scan has no labels.
struct Kernel {
  std::optional<Id> site;
  std::optional<std::string> label;
  Pattern pattern = Pattern::unknown;
  std::string exec_space;
};

// An index into a run's regions.
using RegionIndex = std::uint32_t;
inline constexpr RegionIndex no_region = std::numeric_limits<RegionIndex>::max();

// One place in a run's tree of regions. A parent comes before its children.
struct Region {
  RegionIndex parent = no_region;
  RegionKind kind = RegionKind::region;
  std::string name;
  std::uint64_t entries = 0;
  std::uint64_t total_ns = 0;
  bool left_open = false;
};

// One kernel's launches directly inside one region. A scan lists its kernels with no launches and no time.
struct Count {
  Id kernel = 0;
  RegionIndex region = no_region;
  std::uint64_t launches = 0;
  std::optional<std::uint64_t> total_ns;
};

// One entry of a timeline. A thread's events nest, but for its sections.
struct Event {
  EventKind kind = EventKind::unknown;
  bool is_first = false;   // A kernel's first launch in its process.
  bool left_open = false;  // Its own end was not seen.
  std::uint32_t thread = 0;
  Id subject = 0;              // A kernel's ID, or else an index into the run's event names.
  std::uint64_t start_ns = 0;  // Since the start of the run.
  std::uint64_t duration_ns = 0;
  std::optional<std::uint64_t> amount;  // A kernel's iterations, or a deep copy's bytes.
};

// Names in Run::notes.
namespace note {
inline constexpr const char* unmatched_pops = "unmatched_pops";
inline constexpr const char* unknown_ids = "unknown_ids";
inline constexpr const char* untimed_launches = "untimed_launches";
inline constexpr const char* launches_past_limit = "launches_past_limit";
inline constexpr const char* regions_past_limit = "regions_past_limit";
inline constexpr const char* lost_events = "lost_events";
inline constexpr const char* skipped_launches = "skipped_launches";
inline constexpr const char* events_past_limit = "events_past_limit";
inline constexpr const char* unknown_kokkos = "unknown_kokkos";  // Its value is that version.
}  // namespace note

// One process, or one scanned binary.
struct Run {
  Ending ending = Ending::unknown;
  std::string program;
  Module executable;
  std::string host;
  std::optional<std::uint32_t> pid;
  std::optional<std::uint32_t> rank;
  std::optional<std::uint64_t> start_ns;  // Since 1970.
  std::optional<std::uint64_t> duration_ns;
  std::optional<Version> kokkos_version;
  std::string mode;
  std::optional<bool> fenced;
  std::vector<Region> regions;
  std::vector<Count> counts;  // One for each pair of kernel and region.
  std::map<std::string, std::uint64_t> notes;
  std::vector<Event> events;  // Each thread's are in the order in which they began.
  std::vector<std::string> event_names;

  bool is_scan() const { return ending == Ending::scanned; }
};

struct Profile {
  IdMap<Site> sites;
  IdMap<Kernel> kernels;
  std::map<Id, Run> runs;
  std::map<Id, Layout> layouts;  // By site, for those whose members are known.

  const Site* site_of(const Kernel& kernel) const { return kernel.site ? &sites.at(*kernel.site) : nullptr; }
  const Layout* layout_of(const Kernel& kernel) const {
    const auto found = kernel.site ? layouts.find(*kernel.site) : layouts.end();
    return found != layouts.end() ? &found->second : nullptr;
  }
};

}  // namespace kstat
