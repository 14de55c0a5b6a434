// A profile as plain data: what a database holds. An empty string or optional, or `unknown`, is a fact not known.
#pragma once

#include <kstat/record.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "profile/device_code.hpp"
#include "profile/host_faults.hpp"
#include "profile/id_map.hpp"
#include "profile/layout.hpp"
#include "profile/shape.hpp"
#include "profile/version.hpp"
#include "profile/words.hpp"

namespace kstat {

// The format of the databases that this kstat writes.
inline constexpr std::uint32_t current_format = 3;

// An executable, shared library or object file.
struct Module {
  std::string path;
  std::string build_id;  // In hex.
};

// What a binary's symbols add to a site. A run has none of it until its binary is read.
struct Linkage {
  std::string symbol;  // The device kernel's mangled name.
  // As the demangler spells them: with every template argument, and with a lambda's function and number.
  std::string functor_type;
  std::string work_tag;
  std::string source_file;  // The file that was compiled, for a kernel that is local to it.
  Route route = Route::unknown;
  // Where its code may have been dropped: a host function that the host's copy of it calls, or `view_allocation`.
  std::string host_call = {};

  auto fields() const { return std::tie(symbol, functor_type, work_tag, source_file, route, host_call); }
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
  std::optional<std::uint64_t> record_offset;        // The record's address in its module.
  Mechanism untuned_mechanism = Mechanism::unknown;  // Kokkos's own choice, where a tuning header made another.
  Linkage linkage = {};
  // What device code shows of a closure whose size is not known.
  std::optional<std::uint64_t> closure_min = std::nullopt;
  std::optional<std::uint64_t> closure_max = std::nullopt;

  std::optional<bool> has_trait(std::uint32_t trait) const {
    return traits ? std::optional((*traits & trait) != 0) : std::nullopt;
  }
  // Reported by kstat::launch: with no closure around it, and never fenced.
  bool is_outside_kokkos() const { return source == Source::record && backend == Backend::unknown; }
  // It has a hard limit, and none of Kokkos's mechanisms.
  bool is_always_argument() const { return linkage.route == Route::foreign || has_flag(KSTAT_FLAG_ARGUMENT); }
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

// When something first and last happened, since the start of its run. Both are zero where that is not known.
struct Period {
  std::uint64_t first_ns = 0;
  std::uint64_t last_ns = 0;

  void add(const Period& other) {
    *this = last_ns == 0 ? other : Period{std::min(first_ns, other.first_ns), std::max(last_ns, other.last_ns)};
  }
};

// One place in a run's tree of regions. A parent comes before its children.
struct Region {
  RegionIndex parent = no_region;
  RegionKind kind = RegionKind::region;
  std::string name;
  std::uint64_t entries = 0;
  std::uint64_t total_ns = 0;
  bool left_open = false;
  // Entries that ended and were not spent in a pause, apart from each thread's first. Empty where the counts of single
  // entries are not known.
  std::optional<std::uint64_t> later_entries = std::nullopt;
  std::uint64_t first_entries = 0;
  std::uint64_t paused_ns = 0;  // The time of the entries that were spent in a pause.
  std::uint64_t first_ns = 0;   // The first entries' time, and the part in launches, fences and copies.
  std::uint64_t first_timed_ns = 0;
  Period period = {};  // From its first push to its last pop.
  // Whether other threads worked, and what they did during its entries was not counted. Empty before format 3.
  std::optional<bool> lacks_threads = std::nullopt;
};

// The iterations of some launches, or the bytes of some copies or allocations.
struct Amounts {
  std::uint64_t total = 0;
  std::uint64_t least = 0;
  std::uint64_t most = 0;

  void add(const Amounts& other) {
    *this = {total + other.total, std::min(least, other.least), std::max(most, other.most)};
  }
};

// One kernel's launches on one instance, directly inside one region. A scan lists its kernels with no launches.
struct Count {
  Id kernel = 0;
  RegionIndex region = no_region;
  std::uint64_t launches = 0;
  std::optional<std::uint64_t> total_ns;
  std::optional<std::uint32_t> instance = std::nullopt;  // Kokkos's device ID, without its type.
  std::optional<Amounts> iterations = std::nullopt;
  Period period = {};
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
  std::optional<std::uint64_t> amount;                   // A kernel's iterations, or else bytes.
  std::optional<std::uint32_t> instance = std::nullopt;  // A kernel's.
};

// The fences, copies or allocations of one name, directly inside one region.
struct Operation {
  OperationKind kind = OperationKind::unknown;
  RegionIndex region = no_region;
  std::string name;   // Of a fence, an allocation, or a copy's destination.
  std::string space;  // A fence's execution space, or else a memory space.
  std::string source_name;
  std::string source_space;
  std::optional<std::uint32_t> instance;  // Empty for a fence of all instances.
  bool is_nested = false;                 // It came inside a launch or a copy, so Kokkos made it.
  bool is_in_place = false;               // A copy to its own address, which does nothing.
  std::uint64_t count = 0;
  std::optional<std::uint64_t> total_ns;  // Without the launches and fences inside it.
  std::optional<Amounts> bytes;
  Period period;
  std::uint64_t when_idle = 0;    // Fences with nothing launched since the last.
  std::uint64_t longest_run = 0;  // The second highest number of launches since the fence before.
};

// How a count differs between the entries of a region around it. A count that is the same in each entry has none.
// A count outside the region has one if other threads added to it while the region was open.
struct Unevenness {
  RegionIndex region = 0;
  OperationKind kind = OperationKind::unknown;
  // An index into the run's counts for a launch, and else into its operations. Empty for all of this kind together.
  std::optional<std::uint32_t> item;
  std::uint64_t in_first = 0;
  std::uint64_t bytes_in_first = 0;
  // The rest are of the later entries, whose numbers count from 1.
  std::uint64_t in_later = 0;
  std::uint64_t least = 0;
  std::uint64_t most = 0;
  std::uint64_t last_entry = 0;  // The last entry whose count was not zero.
  std::string by_entry = {};     // The count in each, for as many as were listed, as the text of an EntryCounts.
  // Only if other threads did this, outside the region. It is zero for launches and fences.
  std::optional<std::uint64_t> bytes_in_later = std::nullopt;

  bool is_of_others() const { return bytes_in_later.has_value(); }
};

// Where one word of a functor pointed at a launch. The word itself is never kept.
struct Pointer {
  Id kernel = 0;
  std::uint64_t offset = 0;
  PointerKind kind = PointerKind::unknown;
  std::string space;  // Of a Kokkos allocation.
};

// A file that was compiled into a scanned binary.
struct SourceFile {
  std::string name;
  bool is_hooked = false;

  bool operator<(const SourceFile& other) const {
    return std::tie(name, is_hooked) < std::tie(other.name, other.is_hooked);
  }
};

// What came of a tuning header's rule in one binary. Of several binaries, the greatest counts.
enum class RuleFate : std::uint8_t { fits_nothing, ignored, applied };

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
inline constexpr const char* operations_past_limit = "operations_past_limit";
inline constexpr const char* no_fence_events = "no_fence_events";  // Its Kokkos is older than 3.5.
inline constexpr const char* saved_no_launch = "saved_no_launch";  // It was saved just before its first launch.
inline constexpr const char* behind_tool = "behind_tool";  // Another tool loaded kstat, and chose what it heard.
inline constexpr const char* working_threads = "working_threads";  // Only if several threads launched or copied.
inline constexpr const char* ranks_in_job = "ranks_in_job";      // Only if the launcher said so, and there are several.
inline constexpr const char* has_graphs = "has_graphs";          // From its binary's symbols.
inline constexpr const char* unknown_kokkos = "unknown_kokkos";  // Its value is that version.
// Of a scan: kernels that host code launches with no record, and whether it is a library that was not named.
inline constexpr const char* unhooked_kernels = "unhooked_kernels";
inline constexpr const char* unread_host_code = "unread_host_code";  // GPU binaries whose calls could not be followed.
inline constexpr const char* left_out_kernels = "left_out_kernels";  // The user's that Kokkos does not launch.
inline constexpr const char* followed = "followed";
inline constexpr const char* missing_library = "missing_library:";  // The library's name comes after it.
// Of a program that was built with a tuning header. A rule's text comes after the first, and its value is a RuleFate.
inline constexpr const char* tuning_rule = "tuning_rule:";
inline constexpr const char* tuning_threshold = "tuning_threshold";
inline constexpr const char* tuned_files = "tuned_files";
inline constexpr const char* differently_tuned_files = "differently_tuned_files";  // Their header is not the usual one.
inline constexpr const char* split_kernels = "split_kernels";  // Their host and device code differ in mechanism.
inline constexpr const char* target = "target";  // A scan that --target added to a run. It is never saved.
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
  std::vector<Count> counts;
  std::map<std::string, std::uint64_t> notes;
  std::vector<Event> events;  // Each thread's are in the order in which they began.
  std::vector<std::string> event_names;
  std::vector<Operation> operations;
  std::vector<Unevenness> unevenness;
  std::vector<Pointer> pointers;
  std::vector<SourceFile> source_files;
  std::map<Id, std::vector<Shape>> shapes;  // The largest, by kernel.
  std::vector<HostAccess> host_accesses;    // From its binaries.
  // The format that it was first saved in, which says what its kstat could see. Empty for format 1.
  std::optional<std::uint32_t> first_format = current_format;

  std::uint64_t note_value(const char* name) const {
    const auto found = notes.find(name);
    return found != notes.end() ? found->second : 0;
  }
  bool is_scan() const { return ending == Ending::scanned; }
  bool counts_operations() const { return !is_scan() && first_format.has_value(); }
  // Whether it would have counted any of this kind.
  bool hears(OperationKind kind) const {
    if (kind == OperationKind::launch) return !is_scan();
    return counts_operations() && (kind != OperationKind::fence || notes.count(note::no_fence_events) == 0);
  }
};

struct Profile {
  IdMap<Site> sites;
  IdMap<Kernel> kernels;
  std::map<Id, Run> runs;
  std::map<Id, Layout> layouts;                            // By site, for those whose members are known.
  std::map<Id, std::vector<DeviceCode>> device_code = {};  // By site, one for each architecture, the newest first.

  // Over all runs. Zero if none has it.
  std::uint64_t sum_of_note(const char* name) const {
    std::uint64_t sum = 0;
    for (const auto& [id, run] : runs) sum += run.note_value(name);
    return sum;
  }
  std::uint64_t greatest_note(const char* name) const {
    std::uint64_t most = 0;
    for (const auto& [id, run] : runs) most = std::max(most, run.note_value(name));
    return most;
  }
  bool is_behind_tool() const { return greatest_note(note::behind_tool) != 0; }
  bool has_graphs() const { return greatest_note(note::has_graphs) != 0; }
  // Whether it has more than scans.
  bool has_recorded_run() const {
    return std::any_of(runs.begin(), runs.end(), [](const auto& entry) { return !entry.second.is_scan(); });
  }
  bool has_gpu_site() const {
    return std::any_of(sites.begin(), sites.end(),
                       [](const auto& entry) { return entry.second.backend > Backend::host; });
  }
  const Site* site_of(const Kernel& kernel) const { return kernel.site ? &sites.at(*kernel.site) : nullptr; }
  const Layout* layout_of(const Kernel& kernel) const {
    const auto found = kernel.site ? layouts.find(*kernel.site) : layouts.end();
    return found != layouts.end() ? &found->second : nullptr;
  }
};

}  // namespace kstat
