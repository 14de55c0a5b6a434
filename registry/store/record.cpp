#include "store/record.hpp"

#include <algorithm>
#include <cstring>
#include <kstat/detail/type_name.hpp>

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

}  // namespace

std::uint64_t stored_size(const kstat_record& record) {
  return std::max<std::uint64_t>(sizeof(record), names_offset + record.functor_name_size + record.tag_name_size);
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
  // No compiler makes an object this large, and the database holds signed numbers.
  if ((record.functor_size | record.closure_size) >> 48U != 0) return std::nullopt;

  const auto filled = [&](std::uint32_t bit) { return (record.filled & bit) != 0; };
  Site site;
  site.source = Source::record;
  site.functor_size = record.functor_size;
  site.pattern = from_code<Pattern>(record.pattern);
  site.reducer_size = unless_zero(record.reducer_size);
  site.flags = record.flags;
  site.compiler = compiler_text(record);
  if (filled(KSTAT_FILLED_FUNCTOR)) {
    site.functor_type = name;
    site.functor_align = record.functor_align;
    site.traits = record.traits;
  }
  if (filled(KSTAT_FILLED_POLICY)) {
    decode_policy(record, bytes.substr(names_offset + name.size(), record.tag_name_size), site);
  }
  if (filled(KSTAT_FILLED_CLOSURE)) site.closure_size = record.closure_size;
  if (filled(KSTAT_FILLED_MECHANISM) && record.mechanism <= KSTAT_MECHANISM_GLOBAL) {
    site.mechanism = from_code<Mechanism>(record.mechanism);
  }
  if (filled(KSTAT_FILLED_KOKKOS)) {
    site.kokkos_version = unless_zero(record.kokkos_version);
    site.backend = from_code<Backend>(record.backend);
    site.exec_space.assign(record.exec_space, strnlen(record.exec_space, sizeof(record.exec_space)));
  }
  return site;
}

}  // namespace kstat
