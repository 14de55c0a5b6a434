#include "list/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>

#include "list/columns.hpp"
#include "render/json.hpp"
#include "render/json_writer.hpp"

namespace kstat {
namespace {

using render::Value;

constexpr std::uint64_t first_lane = 1'000'000;  // Past any thread's number.

std::string microseconds(std::uint64_t nanoseconds) {
  return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

// What all of a kernel's launches share, as JSON.
struct KernelText {
  std::string name;
  std::vector<std::pair<std::string_view, std::string>> arguments;
};

KernelText text_of(const KernelRow& row) {
  static const std::vector<Column<KernelRow>> columns = kernel_columns(&KernelColumn::in_trace);
  KernelText text{render::json_string(row.name), {}};
  for (const Column<KernelRow>& column : columns) {
    const Value cell = column.value(row);
    if (std::holds_alternative<std::monostate>(cell.content())) continue;
    text.arguments.emplace_back(column.name, render::json_value(cell));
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
    name("process_name", 0, fmt::format("{}, {} on {}", run.program, who, run.host));
    std::set<std::uint64_t> tracks;
    std::vector<std::uint64_t> lane_ends;
    for (const Event& event : run.events) {
      const bool is_section = event.kind == EventKind::section;
      const std::uint64_t track =
          is_section ? first_lane + take_lane(lane_ends, event) : event.thread + std::uint64_t{1};
      if (tracks.insert(track).second) {
        name("thread_name", track,
             is_section ? fmt::format("sections {}", track - first_lane + 1) : fmt::format("thread {}", event.thread));
      }
      write_event(run, event, track, offset_ns);
    }
  }

 private:
  // The first that is free, so the order is the same in each run.
  static std::size_t take_lane(std::vector<std::uint64_t>& ends, const Event& event) {
    auto lane = std::find_if(ends.begin(), ends.end(), [&](std::uint64_t end) { return end < event.start_ns; });
    if (lane == ends.end()) lane = ends.emplace(lane);
    *lane = event.start_ns + event.duration_ns;
    return static_cast<std::size_t>(lane - ends.begin());
  }

  void begin(std::string_view phase, std::uint64_t track) {
    line_.begin_object().key("pid").value(Value(process_)).key("tid").value(Value(track)).key("ph").text(phase);
  }

  void name(std::string_view what, std::uint64_t track, const std::string& text) {
    begin("M", track);
    line_.key("name").text(what).key("args").begin_object().key("name").text(text).end_object();
    file_.add(line_.end_object());
  }

  void write_event(const Run& run, const Event& event, std::uint64_t track, std::uint64_t offset_ns) {
    const KernelText* kernel = nullptr;
    if (event.kind == EventKind::kernel) {
      const auto found = kernels_.find(event.subject);
      if (found == kernels_.end()) return;  // It began while a snapshot was taken, and is not in the counts either.
      kernel = &found->second;
    }
    const bool is_marker = event.kind == EventKind::marker || event.kind == EventKind::allocation;
    begin(is_marker ? "i" : "X", track);
    is_marker ? line_.key("s").text("t") : line_.key("dur").verbatim(microseconds(event.duration_ns));
    line_.key("ts").verbatim(microseconds(offset_ns + event.start_ns)).key("cat").text(word(event.kind)).key("name");
    kernel != nullptr ? line_.verbatim(kernel->name) : line_.text(run.event_names.at(event.subject));
    write_arguments(event, kernel);
    file_.add(line_.end_object());
  }

  void write_arguments(const Event& event, const KernelText* kernel) {
    line_.key("args").begin_object();
    if (kernel != nullptr) {
      for (const auto& [key, json] : kernel->arguments) line_.key(key).verbatim(json);
    }
    if (event.amount) line_.key(kernel != nullptr ? "iterations" : "bytes").verbatim(std::to_string(*event.amount));
    if (event.instance) line_.key("instance").value(Value(*event.instance));
    if (event.is_first) line_.key("first_launch").value(Value(true));
    if (event.left_open) line_.key("left_open").value(Value(true));
    line_.end_object();
  }

  render::JsonFile& file_;
  render::JsonLine line_;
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
  render::JsonFile file(out);
  file.field("displayTimeUnit", Value(std::string("ns")));
  file.begin_list("traceEvents");
  TraceWriter writer(file, rows);
  for (const RunRow run : runs) writer.write_run(run->second, run->second.start_ns.value_or(origin) - origin);
  file.end_list();
  file.finish();
}

}  // namespace kstat
