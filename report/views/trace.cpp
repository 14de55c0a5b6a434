#include "views/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "render/json.hpp"
#include "views/columns.hpp"

namespace kstat::views {
namespace {

using render::json_string;

constexpr std::array static_columns{"kernel_id",    "pattern",   "policy",   "exec_space", "functor_size",
                                    "closure_size", "mechanism", "evidence", "rules"};
constexpr std::uint64_t first_lane = 1'000'000;  // Past any thread's number.

std::string microseconds(std::uint64_t nanoseconds) {
  return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

struct KernelText {
  std::string name;
  std::string arguments;
};

KernelText text_of(const KernelRow& row) {
  static const std::vector<Column<KernelRow>> columns = kernel_columns();
  KernelText text{json_string(row.name), ""};
  for (const auto& [name, value] : columns) {
    if (std::count(static_columns.begin(), static_columns.end(), name) == 0) continue;
    const std::string cell = render::json_value(value(row));
    if (cell != "null") text.arguments += fmt::format(R"("{}":{},)", name, cell);
  }
  return text;
}

class TraceWriter {
 public:
  TraceWriter(std::ostream& out, const std::vector<KernelRow>& rows) : out_(out) {
    for (const KernelRow& row : rows) kernels_.try_emplace(row.id, text_of(row));
  }

  void write_run(const Run& run, std::uint64_t offset_ns) {
    ++process_;
    const std::string who =
        run.rank ? fmt::format("rank {}", *run.rank) : fmt::format("process {}", run.pid.value_or(0));
    name("process", 0, fmt::format("{}, {} on {}", run.program, who, run.host));
    std::set<std::uint64_t> tracks;
    std::vector<std::uint64_t> lane_ends;
    for (const Event& event : run.events) {
      const bool is_section = event.kind == EventKind::section;
      const std::uint64_t track =
          is_section ? first_lane + take_lane(lane_ends, event) : event.thread + std::uint64_t{1};
      if (tracks.insert(track).second) {
        name("thread", track,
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

  void write(const std::string& fields, std::uint64_t track) {
    out_ << std::exchange(separator_, ",\n") << fmt::format(R"({{"pid":{},"tid":{},{}}})", process_, track, fields);
  }

  void name(std::string_view what, std::uint64_t track, const std::string& text) {
    write(fmt::format(R"("ph":"M","name":"{}_name","args":{{"name":{}}})", what, json_string(text)), track);
  }

  void write_event(const Run& run, const Event& event, std::uint64_t track, std::uint64_t offset_ns) {
    KernelText text;
    if (event.kind != EventKind::kernel) {
      text.name = json_string(run.event_names.at(event.subject));
    } else if (const auto found = kernels_.find(event.subject); found != kernels_.end()) {
      text = found->second;
    } else {
      return;  // It began while a snapshot was taken, and is not in the counts either.
    }
    std::string& arguments = text.arguments;
    if (event.amount)
      arguments += fmt::format(R"("{}":{},)", event.kind == EventKind::kernel ? "iterations" : "bytes", *event.amount);
    if (event.is_first) arguments += R"("first_launch":true,)";
    if (event.left_open) arguments += R"("left_open":true,)";
    if (!arguments.empty()) arguments.pop_back();
    const std::string phase =
        event.kind == EventKind::marker ? R"("i","s":"t")" : R"("X","dur":)" + microseconds(event.duration_ns);
    write(fmt::format(R"("ph":{},"ts":{},"cat":"{}","name":{},"args":{{{}}})", phase,
                      microseconds(offset_ns + event.start_ns), word(event.kind), text.name, arguments),
          track);
  }

  std::ostream& out_;
  std::unordered_map<Id, KernelText> kernels_;
  std::uint64_t process_ = 0;
  const char* separator_ = "\n";
};

}  // namespace

void write_trace(std::ostream& out, const Profile& profile, const std::vector<KernelRow>& rows) {
  std::vector<RunRow> runs = run_rows(profile);
  runs.erase(std::remove_if(runs.begin(), runs.end(), [](RunRow run) { return run->second.events.empty(); }),
             runs.end());
  const std::uint64_t origin = runs.empty() ? 0 : runs.front()->second.start_ns.value_or(0);
  std::stable_sort(runs.begin(), runs.end(), [](RunRow a, RunRow b) { return a->second.rank < b->second.rank; });
  out << R"({"displayTimeUnit":"ns","traceEvents":[)";
  TraceWriter writer(out, rows);
  for (const RunRow run : runs) writer.write_run(run->second, run->second.start_ns.value_or(origin) - origin);
  out << "\n]}\n";
}

}  // namespace kstat::views
