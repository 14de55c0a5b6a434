// The database's formats, and which column holds each field of a profile.
#pragma once

#include <array>
#include <cstdint>

#include "profile/profile.hpp"
#include "store/format_1.hpp"
#include "store/format_2.hpp"
#include "store/format_3.hpp"
#include "store/sqlite.hpp"

namespace kstat::schema {

inline constexpr std::uint32_t application_id = 0x4B535441;  // "KSTA"

// From format 1 on. A file is read only if its tables were made by its format's statements, white space aside.
inline constexpr std::array tables_by_format{format_1, format_2, format_3};
inline constexpr const char* view = format_3_view;
static_assert(tables_by_format.size() == current_format);

// Each of these calls `use(column, field)` for the fields of one struct. The reader and the writer share them, and so
// cannot disagree. A column that a file's format lacks reads as unknown.
inline constexpr auto run_fields = [](auto& run, auto use) {
  use("ending", run.ending);
  use("program", run.program);
  use("path", run.executable.path);
  use("build_id", run.executable.build_id);
  use("host", run.host);
  use("pid", run.pid);
  use("rank", run.rank);
  use("start_ns", run.start_ns);
  use("duration_ns", run.duration_ns);
  use("kokkos_version", run.kokkos_version);
  use("mode", run.mode);
  use("fenced", run.fenced);
  use("first_format", run.first_format);
};

inline constexpr auto site_fields = [](auto& site, auto use) {
  use("source", site.source);
  use("functor_type", site.functor_type);
  use("functor_size", site.functor_size);
  use("functor_align", site.functor_align);
  use("traits", site.traits);
  use("pattern", site.pattern);
  use("policy", site.policy);
  use("rank", site.rank);
  use("index_size", site.index_size);
  use("work_tag", site.work_tag);
  use("hint", site.hint);
  use("max_threads", site.max_threads);
  use("min_blocks", site.min_blocks);
  use("reducer_size", site.reducer_size);
  use("exec_space", site.exec_space);
  use("backend", site.backend);
  use("closure_size", site.closure_size);
  use("mechanism", site.mechanism);
  use("flags", site.flags);
  use("kokkos_version", site.kokkos_version);
  use("compiler", site.compiler);
  use("module", site.module.path);
  use("build_id", site.module.build_id);
  use("record_offset", Bits{site.record_offset});
  use("untuned_mechanism", site.untuned_mechanism);
  use("symbol", site.linkage.symbol);
  use("linker_type", site.linkage.functor_type);
  use("linker_tag", site.linkage.work_tag);
  use("source_file", site.linkage.source_file);
  use("route", site.linkage.route);
  use("closure_min", site.closure_min);
  use("closure_max", site.closure_max);
  use("host_call", site.linkage.host_call);
};

inline constexpr auto kernel_fields = [](auto& kernel, auto use) {
  use("site", Bits{kernel.site});
  use("label", Verbatim{kernel.label});
  use("pattern", kernel.pattern);
  use("exec_space", kernel.exec_space);
};

inline constexpr auto region_fields = [](auto& region, auto use) {
  use("kind", region.kind);
  use("name", Verbatim{region.name});
  use("entries", region.entries);
  use("total_ns", region.total_ns);
  use("left_open", region.left_open);
  use("later_entries", region.later_entries);
  use("first_entries", ZeroIfNull{region.first_entries});
  use("paused_ns", ZeroIfNull{region.paused_ns});
  use("first_ns", ZeroIfNull{region.first_ns});
  use("first_timed_ns", ZeroIfNull{region.first_timed_ns});
  use("opened_ns", ZeroIfNull{region.period.first_ns});
  use("closed_ns", ZeroIfNull{region.period.last_ns});
  use("lacks_threads", region.lacks_threads);
};

inline constexpr auto amounts_and_period = [](auto& amounts, auto& period, auto use) {
  use("total_amount", PartOf{amounts, &Amounts::total});
  use("least_amount", PartOf{amounts, &Amounts::least});
  use("most_amount", PartOf{amounts, &Amounts::most});
  use("first_ns", ZeroIfNull{period.first_ns});
  use("last_ns", ZeroIfNull{period.last_ns});
};

inline constexpr auto count_fields = [](auto& count, auto use) {
  use("total_ns", count.total_ns);
  use("instance", count.instance);
  amounts_and_period(count.iterations, count.period, use);
};

inline constexpr auto event_fields = [](auto& event, auto use) {
  use("thread", event.thread);
  use("kind", event.kind);
  use("subject", Bits{event.subject});
  use("start_ns", event.start_ns);
  use("duration_ns", event.duration_ns);
  use("amount", event.amount);
  use("is_first", event.is_first);
  use("left_open", event.left_open);
  use("instance", event.instance);
};

inline constexpr auto layout_fields = [](auto& layout, auto use) {
  use("file", layout.file);
  use("line", layout.line);
  use("from_debug_info", layout.from_debug_info);
  use("body", layout.body);
};

inline constexpr auto member_fields = [](auto& member, auto use) {
  use("depth", member.depth);
  use("is_base", member.is_base);
  use("name", member.name);
  use("type", member.type);
  use("byte_offset", member.offset);
  use("size", member.size);
  use("align", member.align);
  use("bit_offset", member.bit_offset);
  use("bit_size", member.bit_size);
  use("size_is_bound", member.size_is_bound);
  use("is_public", member.is_public);
  use("pointee_holds", member.pointee_holds);
  use("is_protected", member.is_protected);
  use("is_hidden", member.is_hidden);
  use("host_function", member.host_function);
  use("is_for_host", member.is_for_host);
};

inline constexpr auto source_file_fields = [](auto& file, auto use) {
  use("name", Verbatim{file.name});
  use("is_hooked", file.is_hooked);
};

inline constexpr auto device_code_fields = [](auto& code, auto use) {
  use("arch", code.arch);
  use("registers", code.registers);
  use("scalar_registers", code.scalar_registers);
  use("stack_bytes", code.stack_bytes);
  use("shared_bytes", code.shared_bytes);
  use("spills", code.spills);
  use("closure_on_stack", code.reads.copies_to_stack);
  use("reading", code.reads.reading);
  use("warps", code.warps);
  use("most_warps", code.most_warps);
  use("writes_closure", code.reads.writes);
  use("code_bytes", code.code_bytes);
  use("bound_threads", code.bound_threads);
  use("least_registers", code.least_registers);
  use("copies", code.copies);
  use("has_runtime", code.has_runtime);
};

inline constexpr auto code_count_fields = [](auto& counts, auto use) {
  use("instructions", counts.instructions);
  use("stack_accesses", counts.stack_accesses);
  use("spill_accesses", counts.spill_accesses);
  use("fp64_ops", counts.fp64_ops);
  use("fp64_round_trips", counts.fp64_round_trips);
  use("cas_loops", counts.cas_loops);
  use("int64_divisions", counts.int64_divisions);
};

inline constexpr auto code_line_fields = [](auto& line, auto use) {
  use("file", line.source.file);
  use("line", line.source.line);
  code_count_fields(line.counts, use);
};

inline constexpr auto code_share_fields = [](auto& share, auto use) {
  use("file", share.file);
  use("bytes", share.bytes);
};

inline constexpr auto read_fields = [](auto& span, auto use) {
  use("byte_offset", span.offset);
  use("size", span.size);
  use("access", span.access);
};

inline constexpr auto pointer_fields = [](auto& pointer, auto use) {
  use("kernel", Bits{pointer.kernel});
  use("byte_offset", pointer.offset);
  use("kind", pointer.kind);
  use("space", pointer.space);
};

inline constexpr auto shape_fields = [](auto& shape, auto use) {
  constexpr std::array tile{"tile_0", "tile_1", "tile_2", "tile_3", "tile_4", "tile_5"};
  for (std::size_t i = 0; i < tile.size(); ++i) use(tile.at(i), ZeroIfNull{shape.tile[i]});
  use("is_default_tile", shape.is_default_tile);
  use("iterates_right", shape.iterates_right);
  use("team_size", ZeroIfNull{shape.team_size});
  use("vector_length", ZeroIfNull{shape.vector_length});
  use("team_scratch_0", shape.team_scratch[0]);
  use("team_scratch_1", shape.team_scratch[1]);
  use("thread_scratch_0", shape.thread_scratch[0]);
  use("thread_scratch_1", shape.thread_scratch[1]);
  use("names_space", shape.names_space);
};

inline constexpr auto host_access_fields = [](auto& access, auto use) {
  use("function", access.function);
  use("file", access.source.file);
  use("line", access.source.line);
  use("helper", access.helper);
  use("space", access.space);
  use("runs_on_host", access.runs);
};

inline constexpr auto operation_fields = [](auto& operation, auto use) {
  use("kind", operation.kind);
  use("name", Verbatim{operation.name});
  use("space", operation.space);
  use("source_name", operation.source_name);
  use("source_space", operation.source_space);
  use("instance", operation.instance);
  use("is_nested", operation.is_nested);
  use("is_in_place", operation.is_in_place);
  use("count", operation.count);
  use("total_ns", operation.total_ns);
  amounts_and_period(operation.bytes, operation.period, use);
  use("when_idle", operation.when_idle);
  use("longest_run", operation.longest_run);
};

inline constexpr auto unevenness_fields = [](auto& uneven, auto use) {
  use("region", uneven.region);
  use("kind", uneven.kind);
  use("item", uneven.item);
  use("in_first", uneven.in_first);
  use("bytes_in_first", uneven.bytes_in_first);
  use("in_later", uneven.in_later);
  use("least", uneven.least);
  use("most", uneven.most);
  use("last_entry", uneven.last_entry);
  use("by_entry", uneven.by_entry);
  use("bytes_in_later", uneven.bytes_in_later);
};

}  // namespace kstat::schema
