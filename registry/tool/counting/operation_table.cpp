#include "tool/counting/operation_table.hpp"

#include "profile/ids.hpp"
#include "tool/counting/make_in.hpp"
#include "tool/counting/text_hash.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {
namespace {

constexpr const char* tools_prefix = "Kokkos::Tools::";

std::size_t hash_of(const OperationKey& key) {
  const std::uint64_t name = hash_of_text(key.name, reinterpret_cast<std::uintptr_t>(key.region) + key.device.id);
  return key.kind == OperationKind::copy ? hash_of_text(key.source_name, name) : name;
}

Id identity_of(const OperationKey& key) {
  Hasher hasher;
  hasher.add(word(key.kind)).add(key.device.id).add(key.is_nested ? 1 : 0).add(key.is_in_place ? 1 : 0);
  return hasher.add(key.name).add(key.space).add(key.source_name).add(key.source_space).id();
}

bool is_for_a_tool(const OperationKey& key) {
  return key.kind == OperationKind::fence && std::strncmp(key.name, tools_prefix, std::strlen(tools_prefix)) == 0;
}

}  // namespace

OperationCounter& OperationTable::find(const OperationKey& key) {
  const auto known = [&](const OperationKey& wanted) {
    return index_.find(hash_of(wanted), [&](const OperationCounter& one) { return wanted == one.what; });
  };
  if (OperationCounter* const counter = known(key)) return *counter;
  const std::size_t bytes = std::strlen(key.name) + std::strlen(key.source_name);
  if (index_.size() < limits::operations && text_bytes_ + bytes <= limits::operation_bytes) {
    text_bytes_ += bytes;
    return add(key, hash_of(key));
  }
  // These keep their region, so that a step's totals stay exact. There are only so many regions.
  const bool is_tools = is_for_a_tool(key);
  const OperationKey rest{key.kind,
                          false,
                          false,
                          no_device,
                          is_tools ? nullptr : key.region,
                          is_tools ? tools_prefix : limits::overflow_label};
  OperationCounter* const counter = known(rest);
  return counter != nullptr ? *counter : add(rest, hash_of(rest));
}

OperationCounter& OperationTable::add(const OperationKey& key, std::size_t hash) {
  auto* const counter = make_in<OperationCounter>(arena_);
  OperationKey& what = counter->what = key;
  for (const char** text : {&what.name, &what.space, &what.source_name, &what.source_space}) {
    const std::size_t size = std::strlen(*text) + 1;
    *text = static_cast<const char*>(std::memcpy(arena_.allocate(size, 1), *text, size));
  }
  counter->is_tools = is_for_a_tool(key);
  counter->is_overflow = std::strcmp(key.name, limits::overflow_label) == 0;
  if (!counter->is_tools) regions_.enrol(*counter, key.kind, identity_of(key), key.region, clock_.now());
  index_.add(hash, *counter);
  if (!counter->is_tools) list_.add(*counter);
  return *counter;
}

}  // namespace kstat::tool
