// The tables of format 1, which users have stored. Nothing here ever changes.
#pragma once

namespace kstat::schema {

inline constexpr const char* format_1 = R"(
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
)";

}  // namespace kstat::schema
