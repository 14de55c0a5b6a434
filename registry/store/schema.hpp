// The database's format. docs/database.md describes it.
#pragma once

#include <cstdint>

#include "store/profile.hpp"
#include "store/sqlite.hpp"

namespace kstat::schema {

inline constexpr std::uint32_t application_id = 0x4B535441;  // "KSTA"
inline constexpr std::uint32_t format = 1;

// A file is read only if its tables were made by these same statements, white space aside. The view treats scans as
// kernel_rows does.
inline constexpr const char* tables = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, uid INTEGER NOT NULL, ending TEXT NOT NULL, program TEXT, path TEXT, build_id TEXT,
  host TEXT, pid INTEGER, rank INTEGER, start_ns INTEGER, duration_ns INTEGER, kokkos_version INTEGER, mode TEXT,
  fenced INTEGER);
CREATE TABLE sites (
  id INTEGER PRIMARY KEY, source TEXT NOT NULL, functor_type TEXT, functor_size INTEGER, functor_align INTEGER,
  traits INTEGER, pattern TEXT, policy TEXT, rank INTEGER, index_size INTEGER, work_tag TEXT, hint TEXT,
  max_threads INTEGER, min_blocks INTEGER, reducer_size INTEGER, exec_space TEXT, backend TEXT, closure_size INTEGER,
  mechanism TEXT, flags INTEGER NOT NULL, kokkos_version INTEGER, compiler TEXT, module TEXT, build_id TEXT,
  record_offset INTEGER);
CREATE TABLE labels (
  id INTEGER PRIMARY KEY, site INTEGER REFERENCES sites, label TEXT, pattern TEXT, exec_space TEXT);
CREATE TABLE regions (
  run INTEGER NOT NULL REFERENCES runs, id INTEGER NOT NULL, parent INTEGER, kind TEXT NOT NULL, name TEXT NOT NULL,
  entries INTEGER NOT NULL, total_ns INTEGER NOT NULL, left_open INTEGER NOT NULL);
CREATE TABLE counts (
  run INTEGER NOT NULL REFERENCES runs, kernel INTEGER NOT NULL REFERENCES labels, region INTEGER, launches INTEGER,
  total_ns INTEGER);
CREATE TABLE notes (
  run INTEGER NOT NULL REFERENCES runs, name TEXT NOT NULL, value INTEGER NOT NULL);
CREATE TABLE event_names (
  run INTEGER NOT NULL REFERENCES runs, id INTEGER NOT NULL, name TEXT NOT NULL);
CREATE TABLE events (
  run INTEGER NOT NULL REFERENCES runs, thread INTEGER NOT NULL, kind TEXT NOT NULL, subject INTEGER NOT NULL,
  start_ns INTEGER NOT NULL, duration_ns INTEGER NOT NULL, amount INTEGER, is_first INTEGER NOT NULL,
  left_open INTEGER NOT NULL);
CREATE TABLE layouts (
  site INTEGER PRIMARY KEY REFERENCES sites, file TEXT, line INTEGER, from_debug_info INTEGER NOT NULL);
CREATE TABLE members (
  site INTEGER NOT NULL REFERENCES layouts, position INTEGER NOT NULL, depth INTEGER NOT NULL, is_base INTEGER NOT NULL,
  name TEXT, type TEXT, byte_offset INTEGER NOT NULL, size INTEGER NOT NULL, align INTEGER, bit_offset INTEGER,
  bit_size INTEGER, size_is_bound INTEGER NOT NULL);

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
            WHEN min(r.fenced) = max(coalesce(r.fenced, 2)) THEN min(r.fenced) END AS fenced
FROM counts c JOIN runs r ON r.id = c.run JOIN labels k ON k.id = c.kernel LEFT JOIN sites s ON s.id = k.site
WHERE r.ending <> 'scanned' OR (k.site, c.run) IN (
  SELECT site, min(run) FROM counts JOIN labels ON labels.id = kernel GROUP BY site HAVING count(launches) = 0)
GROUP BY r.program, k.id;
)";

// Each of these calls `use` with its struct's fields in the order of its table's columns, after the keys. The reader
// and the writer share them, and so cannot disagree.
template <class R, class Use>
void run_fields(R& run, Use use) {
  use(run.ending, run.program, run.executable.path, run.executable.build_id, run.host, run.pid, run.rank, run.start_ns,
      run.duration_ns, run.kokkos_version, run.mode, run.fenced);
}

template <class S, class Use>
void site_fields(S& site, Use use) {
  use(site.source, site.functor_type, site.functor_size, site.functor_align, site.traits, site.pattern, site.policy,
      site.rank, site.index_size, site.work_tag, site.hint, site.max_threads, site.min_blocks, site.reducer_size,
      site.exec_space, site.backend, site.closure_size, site.mechanism, site.flags, site.kokkos_version, site.compiler,
      site.module.path, site.module.build_id, Bits{site.record_offset});
}

template <class K, class Use>
void kernel_fields(K& kernel, Use use) {
  use(Bits{kernel.site}, Verbatim{kernel.label}, kernel.pattern, kernel.exec_space);
}

template <class R, class Use>
void region_fields(R& region, Use use) {
  use(region.kind, Verbatim{region.name}, region.entries, region.total_ns, region.left_open);
}

template <class E, class Use>
void event_fields(E& event, Use use) {
  use(event.thread, event.kind, Bits{event.subject}, event.start_ns, event.duration_ns, event.amount, event.is_first,
      event.left_open);
}

template <class L, class Use>
void layout_fields(L& layout, Use use) {
  use(layout.file, layout.line, layout.from_debug_info);
}

template <class M, class Use>
void member_fields(M& member, Use use) {
  use(member.depth, member.is_base, member.name, member.type, member.offset, member.size, member.align,
      member.bit_offset, member.bit_size, member.size_is_bound);
}

}  // namespace kstat::schema
