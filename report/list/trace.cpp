#include "list/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "list/columns.hpp"
#include "profile/instance.hpp"
#include "render/json.hpp"

namespace kstat {
namespace {

using render::JsonObject;
using render::Value;

constexpr std::uint64_t first_lane = 1'000'000;  // Sections' tracks are numbered from here, above all threads'.

std::string microseconds(std::uint64_t nanoseconds) {
  return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

// What all of a kernel's launches share, as JSON.
struct KernelText {
  std::string name;
  JsonObject arguments;
};

KernelText text_of(const KernelRow& row) {
  static const std::vector<Column<KernelRow>> columns = kernel_columns(&KernelColumn::in_trace);
  KernelText text;
  text.name = render::json_string(row.name);
  for (const Column<KernelRow>& column : columns) {
    const Value cell = column.value(row);
    if (std::holds_alternative<std::monostate>(cell.content())) continue;
    text.arguments.add(column.name, cell);
  }
  return text;
}

class TraceWriter {
 public:
  TraceWriter(render::JsonFile& file, const std::vector<KernelRow>& rows) : file_(file) {
    for (const KernelRow& row : rows) kernels_.try_emplace(row.id, text_of(row));
  }

  void write_run(const Run& run, std::uint64_t offset_ns) {
    ++process_;
    const std::string who =
        run.rank ? fmt::format("rank {}", *run.rank) : fmt::format("process {}", run.pid.value_or(0));
    write_name("process_name", 0, fmt::format("{}, {} on {}", run.program, who, run.host));
    std::set<std::uint64_t> tracks;
    std::vector<std::uint64_t> lane_ends;
    for (const Event& event : run.events) {
      const bool is_section = event.kind == EventKind::section;
      const std::uint64_t track =
          is_section ? first_lane + take_lane(lane_ends, event) : event.thread + std::uint64_t{1};
      if (tracks.insert(track).second) {
        write_name(
            "thread_name", track,
            is_section ? fmt::format("sections {}", track - first_lane + 1) : fmt::format("thread {}", event.thread));
      }
      write_event(run, event, track, offset_ns);
    }
  }

 private:
  // Sections may overlap, so each takes the first lane that is free when it starts.
  static std::size_t take_lane(std::vector<std::uint64_t>& ends, const Event& event) {
    auto lane = std::find_if(ends.begin(), ends.end(), [&](std::uint64_t end) { return end < event.start_ns; });
    if (lane == ends.end()) lane = ends.emplace(lane);
    *lane = event.start_ns + event.duration_ns;
    return static_cast<std::size_t>(lane - ends.begin());
  }

  JsonObject new_event(std::string_view phase, std::uint64_t track) const {
    JsonObject event;
    event.add("pid", Value(process_)).add("tid", Value(track)).add_text("ph", phase);
    return event;
  }

  void write_name(std::string_view what, std::uint64_t track, const std::string& text) {
    const std::string arguments = JsonObject().add_text("name", text).json();
    file_.add(new_event("M", track).add_text("name", what).add_json("args", arguments).json());
  }

  void write_event(const Run& run, const Event& event, std::uint64_t track, std::uint64_t offset_ns) {
    const KernelText* kernel = nullptr;
    if (event.kind == EventKind::kernel) {
      const auto found = kernels_.find(event.subject);
      if (found == kernels_.end()) return;  // It began while a snapshot was taken, and is not in the counts either.
      kernel = &found->second;
    }
    const bool is_marker = event.kind == EventKind::marker || event.kind == EventKind::allocation;
    JsonObject line = new_event(is_marker ? "i" : "X", track);
    if (is_marker) line.add_text("s", "t");
    if (!is_marker) line.add_json("dur", microseconds(event.duration_ns));
    line.add_json("ts", microseconds(offset_ns + event.start_ns)).add_text("cat", word(event.kind));
    line.add_json("name", kernel != nullptr ? kernel->name : render::json_string(run.event_names.at(event.subject)));
    file_.add(line.add_json("args", arguments_of(event, kernel).json()).json());
  }

  static JsonObject arguments_of(const Event& event, const KernelText* kernel) {
    JsonObject arguments = kernel != nullptr ? kernel->arguments : JsonObject();
    if (event.amount) arguments.add_json(kernel != nullptr ? "iterations" : "bytes", std::to_string(*event.amount));
    if (event.instance) {
      arguments.add("instance", Value(instance_number(*event.instance)));
      if (gpu_number(*event.instance) != 0) arguments.add("gpu", Value(gpu_number(*event.instance)));
    }
    if (event.is_first) arguments.add("first_launch", Value(true));
    if (event.left_open) arguments.add("left_open", Value(true));
    return arguments;
  }

  render::JsonFile& file_;
  std::unordered_map<Id, KernelText> kernels_;
  std::uint64_t process_ = 0;
};

}  // namespace

void write_trace(std::ostream& out, const Profile& profile, const std::vector<KernelRow>& rows) {
  std::vector<RunRow> runs = run_rows(profile);
  runs.erase(std::remove_if(runs.begin(), runs.end(), [](RunRow run) { return run->second.events.empty(); }),
             runs.end());
  const std::uint64_t origin = runs.empty() ? 0 : runs.front()->second.start_ns.value_or(0);
  std::stable_sort(runs.begin(), runs.end(), [](RunRow a, RunRow b) { return a->second.rank < b->second.rank; });
  render::JsonFile file(out, "displayTimeUnit", Value(std::string("ns")));
  file.begin_list("traceEvents");
  TraceWriter writer(file, rows);
  for (const RunRow run : runs) writer.write_run(run->second, run->second.start_ns.value_or(origin) - origin);
  file.end_list();
  file.finish();
}

}  // namespace kstat
