#include "profile/record.hpp"

#include <algorithm>
#include <cstring>
#include <kstat/detail/type_name.hpp>

#include "profile/limits.hpp"

namespace kstat {
namespace {

constexpr std::size_t names_offset = offsetof(kstat_record, names);

std::optional<std::uint32_t> unless_zero(std::uint32_t value) {
  return value != 0 ? std::optional(value) : std::nullopt;
}

std::string compiler_text(const kstat_record& record) {
  constexpr std::array names{"GCC ", "Clang ", "nvcc ", "NVHPC ", "Intel "};
  if (record.compiler == 0 || record.compiler > names.size()) return {};
  return names.at(record.compiler - 1U) + version_text(record.compiler_version);
}

void decode_policy(const kstat_record& record, std::string_view work_tag, Site& site) {
  site.policy = from_code<Policy>(record.policy);
  site.rank = unless_zero(record.rank);
  site.index_size = unless_zero(record.index_size);
  site.work_tag = work_tag;
  site.hint = from_code<Hint>(record.hint);
  if (record.max_threads != 0 || record.min_blocks != 0) {
    site.max_threads = record.max_threads;
    site.min_blocks = record.min_blocks;
  }
}

std::uint64_t names_end(const kstat_record& record) {
  return std::max<std::uint64_t>(sizeof(record), names_offset + record.functor_name_size + record.tag_name_size);
}

bool has_members(const kstat_record& record) { return (record.filled & KSTAT_FILLED_MEMBERS) != 0; }
std::uint64_t members_offset(const kstat_record& record) { return (names_end(record) + 7) / 8 * 8; }
std::uint64_t types_offset(const kstat_record& record) {
  return members_offset(record) + record.member_count * sizeof(kstat_member);
}

// Compilers differ on the space in `double [4]`.
std::string without_space_before_bounds(std::string_view type) {
  std::string text(type);
  for (std::size_t at = 0; (at = text.find(" [", at)) != std::string::npos;) text.erase(at, 1);
  return text;
}

}  // namespace

std::uint64_t stored_size(const kstat_record& record) {
  return has_members(record) ? types_offset(record) + record.member_types_size : names_end(record);
}

std::optional<Layout> decode_layout(std::string_view bytes) {
  kstat_record record;
  if (bytes.size() < sizeof(record)) return std::nullopt;
  std::memcpy(&record, bytes.data(), sizeof(record));
  if (!has_members(record) || record.member_count == 0 || stored_size(record) > bytes.size()) return std::nullopt;
  std::string_view types = bytes.substr(types_offset(record), record.member_types_size);

  // The room that is left in the functor, and in each member around the next one.
  struct Room {
    std::uint64_t start, end;
  };
  std::vector<Room> rooms{{0, record.functor_size}};
  Layout layout;
  for (std::size_t i = 0; i < record.member_count; ++i) {
    kstat_member member;
    std::memcpy(&member, bytes.data() + members_offset(record) + i * sizeof(member), sizeof(member));
    if (member.depth >= rooms.size() || member.type_size > types.size()) return std::nullopt;
    rooms.resize(member.depth + std::size_t{1});
    Room& room = rooms.back();
    if (member.offset < room.start || member.offset > room.end || member.size > room.end - member.offset)
      return std::nullopt;
    room.start = member.offset + member.size;
    rooms.push_back({member.offset, member.offset + member.size});
    layout.members.push_back({member.depth, false, "", without_space_before_bounds(types.substr(0, member.type_size)),
                              member.offset, member.size, member.align});
    types.remove_prefix(member.type_size);
  }
  return layout;
}

std::optional<Site> decode_record(std::string_view bytes) {
  kstat_record record;
  if (bytes.size() < sizeof(record)) return std::nullopt;
  std::memcpy(&record, bytes.data(), sizeof(record));
  if (record.magic != KSTAT_RECORD_MAGIC || record.version == 0 || stored_size(record) > bytes.size()) {
    return std::nullopt;
  }
  const std::string_view name = bytes.substr(names_offset, record.functor_name_size);
  if (detail::fnv1a({name.data(), name.size()}) != record.name_hash) return std::nullopt;
  if (std::max(record.functor_size, record.closure_size) >= impossible_size) return std::nullopt;

  const auto filled = [&](std::uint32_t bit) { return (record.filled & bit) != 0; };
  Site site;
  site.source = Source::record;
  site.functor_size = record.functor_size;
  site.pattern = from_code<Pattern>(record.pattern);
  site.reducer_size = unless_zero(record.reducer_size);
  constexpr std::uint32_t view_flags = KSTAT_FLAG_LEGACY_VIEWS | KSTAT_FLAG_MDSPAN_VIEWS;
  site.flags = filled(KSTAT_FILLED_VIEWS) ? record.flags : record.flags & ~view_flags;
  site.compiler = compiler_text(record);
  if (filled(KSTAT_FILLED_FUNCTOR)) {
    site.functor_type = name;
    site.functor_align = unless_zero(record.functor_align);
    site.traits = record.traits;
  }
  if (filled(KSTAT_FILLED_POLICY)) {
    decode_policy(record, bytes.substr(names_offset + name.size(), record.tag_name_size), site);
  }
  if (filled(KSTAT_FILLED_CLOSURE)) site.closure_size = record.closure_size;
  if (filled(KSTAT_FILLED_MECHANISM) && record.mechanism <= KSTAT_MECHANISM_GLOBAL) {
    site.mechanism = from_code<Mechanism>(record.mechanism);
  }
  if (filled(KSTAT_FILLED_TUNED) && record.untuned_mechanism <= KSTAT_MECHANISM_GLOBAL) {
    site.untuned_mechanism = from_code<Mechanism>(record.untuned_mechanism);
  }
  if (filled(KSTAT_FILLED_KOKKOS)) {
    site.kokkos_version = unless_zero(record.kokkos_version);
    site.backend = from_code<Backend>(record.backend);
    site.exec_space.assign(record.exec_space, strnlen(record.exec_space, sizeof(record.exec_space)));
  }
  return site;
}

}  // namespace kstat
