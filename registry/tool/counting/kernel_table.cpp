#include "tool/kernel_table.hpp"

#include "store/ids.hpp"
#include "store/record.hpp"
#include "tool/limits.hpp"
#include "tool/modules.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

// The top byte of a Kokkos device ID. Later values differ between versions.
std::string space_of(std::uint8_t device_type) {
  constexpr std::array names{"Serial", "OpenMP", "Cuda", "HIP", "OpenMPTarget", "HPX", "Threads", "SYCL"};
  return device_type < names.size() ? names.at(device_type) : "";
}

SiteEntry site_of_size(std::uint64_t functor_size) {
  Site site;
  site.source = Source::functor_size;
  site.functor_size = functor_size;
  return {Hasher().add(word(site.source)).add(functor_size).id(), site, std::nullopt};
}

// Copies all that the record says, since its library may be unloaded before the profile is saved.
std::optional<SiteEntry> site_of_record(const kstat_record& record) {
  const QuietScope quiet;
  const std::string_view bytes(reinterpret_cast<const char*>(&record), stored_size(record));
  std::optional<Site> site = decode_record(bytes);
  if (!site) return std::nullopt;
  if (std::optional<Location> location = locate(&record)) {
    site->module = std::move(location->module);
    site->record_offset = location->offset;
  }
  return SiteEntry{site_id(bytes, site->record_offset.value_or(0)), std::move(*site), decode_layout(bytes)};
}

}  // namespace

Kernel kernel_of(const Label& label, const SiteEntry* site) {
  const bool has_space = site != nullptr && !site->site.exec_space.empty();
  return {site != nullptr ? std::optional(site->id) : std::nullopt, std::string(label.text), label.kind.pattern,
          has_space ? site->site.exec_space : space_of(label.kind.device_type)};
}

std::size_t KernelTable::Hash::operator()(const LabelKey& key) const noexcept {
  return std::hash<std::string_view>()(key.first);
}

std::size_t KernelTable::Hash::operator()(const TallyKey& key) const noexcept {
  const auto& [label, info, region] = key;
  const std::hash<const void*> address;
  return ((address(label) * 31 + address(info.record)) * 8191 + address(region)) ^ info.check;
}

Label& KernelTable::find_label(std::string_view text, LaunchKind kind) {
  if (const auto found = labels_.find({text, kind}); found != labels_.end()) return *found->second;
  const bool full = labels_.size() >= limits::labels || label_bytes_ + text.size() > limits::label_bytes;
  return full ? overflow_label(kind) : add_label(text, kind);
}

Label& KernelTable::add_label(std::string_view text, LaunchKind kind) {
  void* const memory = arena_.allocate(sizeof(Label) + text.size() + 1, alignof(Label));
  char* const copy = static_cast<char*>(memory) + sizeof(Label);
  copy[text.copy(copy, text.size())] = '\0';
  auto* const label = new (memory) Label{{copy, text.size()}, kind, text == limits::overflow_label};
  label_bytes_ += text.size();
  labels_.try_emplace({label->text, kind}, label);
  return *label;
}

Label& KernelTable::overflow_label(LaunchKind kind) {
  const auto found = labels_.find({limits::overflow_label, kind});
  return found != labels_.end() ? *found->second : add_label(limits::overflow_label, kind);
}

const SiteEntry* KernelTable::site(Info info) {
  if (info == Info{}) return nullptr;
  const std::pair key(reinterpret_cast<std::uintptr_t>(info.record), info.check);
  auto found = sites_.find(key);
  if (found == sites_.end()) {
    const auto* const record = static_cast<const kstat_record*>(info.record);
    found = sites_.emplace(key, record != nullptr ? site_of_record(*record) : site_of_size(info.check)).first;
  }
  return found->second ? &*found->second : nullptr;
}

Tally& KernelTable::find_tally(Label& label, Info info, const RegionNode* region) {
  TallyKey key{&label, info, region};
  auto found = tallies_.find(key);
  if (found == tallies_.end() && tallies_.size() >= limits::tallies) {
    // From here only a new site adds a tally, and a binary holds only so many.
    key = {&overflow_label(label.kind), info, nullptr};
    found = tallies_.find(key);
  }
  if (found == tallies_.end()) {
    auto* const tally = new (arena_.allocate(sizeof(Tally), alignof(Tally)))
        Tally{info, std::get<2>(key), Counter(), Counter(), Counter(), std::get<0>(key), site(info), nullptr};
    found = tallies_.emplace(key, tally).first;
    list_.add(*tally);
  }
  if (found->second->label == &label) label.recent = found->second;
  return *found->second;
}

}  // namespace kstat::tool
