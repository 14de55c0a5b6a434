// The tables and the view of format 3. The tables may change with the format; the view `kernels` is the stable
// interface, and docs/data.md lists its columns. schema.hpp says which field of profile/profile.hpp each column holds.
// IDs are 64-bit hashes, stored as signed integers. Each table has one row for each:
//
// runs           Process or scanned binary, with its program, build ID, host, rank, start, Kokkos version, mode and
//                fencing. `ending` is `finalized`, `exited`, `running` (a snapshot) or `scanned`. `first_format` is the
//                format that it was first saved in, or NULL for format 1.
// sites          Record (see kstat/record.h) or launch symbol, with its binary and what that binary's symbols say.
// labels         Kernel, which is a site under one label.
// regions        Path of nested regions, or profiling section, in a run.
// counts         Combination of kernel, execution space instance, region and run, with its iterations. `instance` is
//                the GPU's number times 131,072, plus the instance's.
// notes          Counter of a run's unusual events; fact about its job, ranks and workers; file that could not be read;
//                rule of its tuning header, or kernel that such a rule moves.
// layouts        Functor whose members are known.
// members        Member of such a functor. From format 3, also whether it is protected or hidden, and any host
//                container behind a pointer.
// events         Event in a timeline.
// event_names    Name of a timeline event that is not a kernel.
//
// From format 2:
// source_files   File that was compiled into a scanned binary, with whether it had the hook.
// device_code    Site and architecture, with its registers, stack and shared memory. From format 3, also the size of
//                its code, its launch bounds and whether it writes to its closure.
// reads          Span of a closure that the device code loads, may read, indexes from, or uses as an address.
// elements       Member of a class that is an array's element.
// pointers       Word of a functor in a run, with the kind of memory that it pointed into.
// operations     Fence, copy or allocation of one name in one region, with its count and bytes.
// unevenness     Count that differs between the entries of an enclosing region: that of the first entry, and the fewest
//                and the most in later ones. From format 3, `by_entry` lists those: `16x3 144` is three entries with 16
//                and one with 144. A row with `bytes_in_later` is other threads' work while the region was open.
//
// From format 3:
// shapes         Tile or team that was one of a kernel's largest in a run, with its scratch. A size that was left to
//                Kokkos is NULL.
// code_counts    Site and architecture whose instructions were decoded, with how many there are of each costly kind.
// code_lines     Source line of that code, with the same counts. Code that no line of the user's called has no file.
// code_shares    Copy of a site's code, with its bytes and the file that it was compiled in.
// host_accesses  Function that indexes a device View in a binary's host code, with how sure it is to run on the host.
#pragma once

namespace kstat::schema {

inline constexpr const char* format_3 = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, uid INTEGER NOT NULL, ending TEXT NOT NULL, program TEXT, path TEXT, build_id TEXT,
  host TEXT, pid INTEGER, rank INTEGER, start_ns INTEGER, duration_ns INTEGER, kokkos_version INTEGER, mode TEXT,
  fenced INTEGER, first_format INTEGER);
CREATE TABLE sites (
  id INTEGER PRIMARY KEY, source TEXT NOT NULL, functor_type TEXT, functor_size INTEGER, functor_align INTEGER,
  traits INTEGER, pattern TEXT, policy TEXT, rank INTEGER, index_size INTEGER, work_tag TEXT, hint TEXT,
  max_threads INTEGER, min_blocks INTEGER, reducer_size INTEGER, exec_space TEXT, backend TEXT, closure_size INTEGER,
  mechanism TEXT, flags INTEGER NOT NULL, kokkos_version INTEGER, compiler TEXT, module TEXT, build_id TEXT,
  record_offset INTEGER, untuned_mechanism TEXT, symbol TEXT, linker_type TEXT, linker_tag TEXT, source_file TEXT,
  route TEXT, closure_min INTEGER, closure_max INTEGER, host_call TEXT);
CREATE TABLE labels (
  id INTEGER PRIMARY KEY, site INTEGER REFERENCES sites, label TEXT, pattern TEXT, exec_space TEXT);
CREATE TABLE regions (
  run INTEGER NOT NULL REFERENCES runs, id INTEGER NOT NULL, parent INTEGER, kind TEXT NOT NULL, name TEXT NOT NULL,
  entries INTEGER NOT NULL, total_ns INTEGER NOT NULL, left_open INTEGER NOT NULL, later_entries INTEGER,
  first_entries INTEGER, paused_ns INTEGER, first_ns INTEGER, first_timed_ns INTEGER, opened_ns INTEGER,
  closed_ns INTEGER, lacks_threads INTEGER);
CREATE TABLE counts (
  run INTEGER NOT NULL REFERENCES runs, kernel INTEGER NOT NULL REFERENCES labels, region INTEGER, launches INTEGER,
  total_ns INTEGER, instance INTEGER, total_amount INTEGER, least_amount INTEGER, most_amount INTEGER, first_ns INTEGER,
  last_ns INTEGER);
CREATE TABLE notes (
  run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, value INTEGER NOT NULL);
CREATE TABLE event_names (
  run INTEGER NOT NULL REFERENCES runs, id INTEGER NOT NULL, name TEXT NOT NULL);
CREATE TABLE events (
  run INTEGER NOT NULL REFERENCES runs, thread INTEGER NOT NULL, kind TEXT NOT NULL, subject INTEGER NOT NULL,
  start_ns INTEGER NOT NULL, duration_ns INTEGER NOT NULL, amount INTEGER, is_first INTEGER NOT NULL,
  left_open INTEGER NOT NULL, instance INTEGER);
CREATE TABLE layouts (
  site INTEGER PRIMARY KEY REFERENCES sites, file TEXT, line INTEGER, from_debug_info INTEGER NOT NULL, body TEXT);
CREATE TABLE members (
  site INTEGER NOT NULL REFERENCES layouts, position INTEGER NOT NULL, depth INTEGER NOT NULL, is_base INTEGER NOT NULL,
  name TEXT, type TEXT, byte_offset INTEGER NOT NULL, size INTEGER NOT NULL, align INTEGER, bit_offset INTEGER,
  bit_size INTEGER, size_is_bound INTEGER NOT NULL, is_public INTEGER,
  pointee_holds TEXT, is_protected INTEGER, is_hidden INTEGER, host_function TEXT, is_for_host INTEGER);
CREATE TABLE elements (
  site INTEGER NOT NULL REFERENCES layouts, array_type TEXT NOT NULL, position INTEGER NOT NULL, depth INTEGER NOT NULL,
  is_base INTEGER NOT NULL, name TEXT, type TEXT, byte_offset INTEGER NOT NULL, size INTEGER NOT NULL, align INTEGER,
  bit_offset INTEGER, bit_size INTEGER, size_is_bound INTEGER NOT NULL, is_public INTEGER,
  pointee_holds TEXT, is_protected INTEGER, is_hidden INTEGER, host_function TEXT, is_for_host INTEGER);
CREATE TABLE source_files (
  run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, is_hooked INTEGER NOT NULL);
CREATE TABLE device_code (
  site INTEGER NOT NULL REFERENCES sites, position INTEGER NOT NULL, arch TEXT, registers INTEGER,
  scalar_registers INTEGER, stack_bytes INTEGER, shared_bytes INTEGER, spills INTEGER, closure_on_stack INTEGER,
  reading TEXT, warps INTEGER, most_warps INTEGER, writes_closure TEXT, code_bytes INTEGER, bound_threads INTEGER,
  least_registers INTEGER, copies INTEGER, has_runtime INTEGER);
CREATE TABLE code_counts (
  site INTEGER NOT NULL REFERENCES sites, device_code INTEGER NOT NULL, instructions INTEGER NOT NULL,
  stack_accesses INTEGER NOT NULL, spill_accesses INTEGER, fp64_ops INTEGER NOT NULL, fp64_round_trips INTEGER NOT NULL,
  cas_loops INTEGER NOT NULL, int64_divisions INTEGER NOT NULL);
CREATE TABLE code_lines (
  site INTEGER NOT NULL REFERENCES sites, device_code INTEGER NOT NULL, file TEXT, line INTEGER,
  instructions INTEGER NOT NULL, stack_accesses INTEGER NOT NULL, spill_accesses INTEGER, fp64_ops INTEGER NOT NULL,
  fp64_round_trips INTEGER NOT NULL, cas_loops INTEGER NOT NULL, int64_divisions INTEGER NOT NULL);
CREATE TABLE code_shares (
  site INTEGER NOT NULL REFERENCES sites, device_code INTEGER NOT NULL, file TEXT, bytes INTEGER NOT NULL);
CREATE TABLE reads (
  site INTEGER NOT NULL REFERENCES sites, device_code INTEGER NOT NULL, byte_offset INTEGER NOT NULL,
  size INTEGER NOT NULL, access TEXT NOT NULL);
CREATE TABLE pointers (
  run INTEGER NOT NULL REFERENCES runs, kernel INTEGER NOT NULL REFERENCES labels, byte_offset INTEGER NOT NULL,
  kind TEXT NOT NULL, space TEXT);
CREATE TABLE shapes (
  run INTEGER NOT NULL REFERENCES runs, kernel INTEGER NOT NULL REFERENCES labels, tile_0 INTEGER, tile_1 INTEGER,
  tile_2 INTEGER, tile_3 INTEGER, tile_4 INTEGER, tile_5 INTEGER, is_default_tile INTEGER NOT NULL,
  iterates_right INTEGER NOT NULL, team_size INTEGER, vector_length INTEGER, team_scratch_0 INTEGER NOT NULL,
  team_scratch_1 INTEGER NOT NULL, thread_scratch_0 INTEGER NOT NULL, thread_scratch_1 INTEGER NOT NULL,
  names_space INTEGER NOT NULL);
CREATE TABLE host_accesses (
  run INTEGER NOT NULL REFERENCES runs, function TEXT, file TEXT, line INTEGER, helper TEXT, space TEXT,
  runs_on_host TEXT);
CREATE TABLE operations (
  run INTEGER NOT NULL REFERENCES runs, id INTEGER NOT NULL, region INTEGER, kind TEXT NOT NULL, name TEXT NOT NULL,
  space TEXT, source_name TEXT, source_space TEXT, instance INTEGER, is_nested INTEGER NOT NULL,
  is_in_place INTEGER NOT NULL, count INTEGER NOT NULL, total_ns INTEGER, total_amount INTEGER, least_amount INTEGER,
  most_amount INTEGER, first_ns INTEGER, last_ns INTEGER, when_idle INTEGER NOT NULL, longest_run INTEGER NOT NULL);
CREATE TABLE unevenness (
  run INTEGER NOT NULL REFERENCES runs, region INTEGER NOT NULL, kind TEXT NOT NULL, item INTEGER,
  in_first INTEGER NOT NULL, bytes_in_first INTEGER NOT NULL, in_later INTEGER NOT NULL, least INTEGER NOT NULL,
  most INTEGER NOT NULL, last_entry INTEGER NOT NULL, by_entry TEXT, bytes_in_later INTEGER);
)";

// It treats scans as kernel_rows does.
inline constexpr const char* format_3_view = R"(
CREATE VIEW kernels AS
SELECT r.program AS program,
       printf('%016x', k.id) AS kernel_id,
       CASE WHEN s.source <> 'functor-size' THEN printf('%016x', s.id) END AS site_id,
       k.label AS label, k.pattern AS pattern, s.policy AS policy, k.exec_space AS exec_space,
       s.work_tag AS work_tag, s.hint AS hint, s.max_threads || ',' || s.min_blocks AS launch_bounds,
       s.functor_type AS functor_type, s.functor_size AS functor_size, s.functor_align AS functor_align,
       s.traits & 1 AS trivially_copyable, s.traits >> 1 & 1 AS trivially_destructible,
       s.traits >> 2 & 1 AS standard_layout, s.traits >> 3 & 1 AS is_empty, s.traits >> 4 & 1 AS is_lambda,
       CASE WHEN min(r.ending = 'scanned') = 0 THEN sum(c.launches)
            WHEN s.source = 'record' AND coalesce(s.build_id, s.module, '') IN (
              SELECT coalesce(build_id, path, '') FROM runs WHERE ending <> 'scanned' UNION
              SELECT coalesce(build_id, module, '') FROM sites WHERE id IN (
                SELECT site FROM labels WHERE id IN (SELECT kernel FROM counts WHERE launches > 0))) THEN 0
       END AS launches,
       sum(c.total_ns) AS total_ns,
       CASE WHEN s.source = 'record' AND s.backend IS NULL THEN min(r.fenced) * 0
            WHEN min(r.fenced) = max(coalesce(r.fenced, 2)) THEN min(r.fenced) END AS fenced,
       s.symbol AS symbol, d.arch AS arch, d.registers AS registers, d.stack_bytes AS stack_bytes,
       d.shared_bytes AS shared_bytes, d.spills AS spills,
       CASE WHEN 100 * d.warps % d.most_warps = 0 THEN 100 * d.warps / d.most_warps
            ELSE round(100.0 * d.warps / d.most_warps, 6) END AS occupancy,
       d.closure_on_stack AS closure_on_stack
FROM counts c JOIN runs r ON r.id = c.run JOIN labels k ON k.id = c.kernel LEFT JOIN sites s ON s.id = k.site
  LEFT JOIN device_code d ON d.site = s.id AND d.position = 0
WHERE r.ending <> 'scanned' OR (k.site, c.run) IN (
  SELECT site, min(run) FROM counts JOIN labels ON labels.id = kernel GROUP BY site HAVING count(launches) = 0)
GROUP BY r.program, k.id;
)";

}  // namespace kstat::schema
