#include "tool/counting/kernel_table.hpp"

#include <algorithm>

#include "profile/ids.hpp"
#include "profile/record.hpp"
#include "tool/counting/make_in.hpp"
#include "tool/limits.hpp"
#include "tool/modules.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

SiteEntry site_of_size(std::uint64_t functor_size) {
  return {Hasher().add(word(Source::functor_size)).add(functor_size).id(), {}, functor_size};
}

// Copies the record, since its library may be unloaded before the profile is saved.
std::optional<SiteEntry> site_of_record(const kstat_record& record, std::shared_ptr<const Module>& last_module) {
  const QuietScope quiet;
  const std::string_view bytes(reinterpret_cast<const char*>(&record), stored_size(record));
  const std::optional<Site> site = decode_record(bytes);
  if (!site) return std::nullopt;
  SiteEntry entry{0, std::string(bytes.substr(0, bytes.find_last_not_of('\0') + 1)), bytes.size(), site->exec_space};
  if (std::optional<Location> location = locate(&record)) {
    const Module& module = location->module;
    if (!last_module || last_module->path != module.path || last_module->build_id != module.build_id) {
      last_module = std::make_shared<const Module>(module);
    }
    entry.module = last_module;
    entry.record_offset = location->offset;
  }
  entry.id = site_id(bytes, entry.record_offset.value_or(0));
  return entry;
}

std::string whole_record(const SiteEntry& entry) {
  return entry.record + std::string(entry.size - entry.record.size(), '\0');
}

}  // namespace

Site SiteEntry::site() const {
  Site site = record.empty() ? Site() : decode_record(whole_record(*this)).value();
  if (record.empty()) {
    site.source = Source::functor_size;
    site.functor_size = size;
  }
  if (module) site.module = *module;
  site.record_offset = record_offset;
  return site;
}

std::optional<Layout> SiteEntry::layout() const {
  return record.empty() ? std::nullopt : decode_layout(whole_record(*this));
}

Kernel kernel_of(const Label& label, const SiteEntry* site) {
  const bool has_space = site != nullptr && !site->exec_space.empty();
  return {site != nullptr ? std::optional(site->id) : std::nullopt, std::string(label.text), label.kind.pattern(),
          has_space ? site->exec_space : std::string(label.kind.device().space())};
}

std::size_t KernelTable::Hash::operator()(const CounterKey& key) const noexcept {
  const auto& [label, info, region] = key;
  const std::hash<const void*> address;
  return ((address(label) * 31 + address(info.record)) * 8191 + address(region)) ^ info.check;
}

Label& KernelTable::find_label(std::string_view text, LaunchKind kind) {
  if (Label* const known = known_label(text, kind)) return *known;
  const Device device = kind.device();
  if (device.instance() && std::find(devices_.begin(), devices_.end(), device) == devices_.end()) {
    // A program that makes an instance in each step must not use up the labels.
    if (devices_.size() >= limits::instances) return find_label(text, {kind.pattern(), device.without_instance()});
    devices_.push_back(device);
  }
  const bool full = labels_.size() >= limits::labels || label_bytes_ + text.size() > limits::label_bytes;
  return full ? overflow_label(kind) : add_label(text, kind);
}

Label& KernelTable::add_label(std::string_view text, LaunchKind kind) {
  void* const memory = arena_.allocate(sizeof(Label) + text.size() + 1, cache_line);
  char* const copy = static_cast<char*>(memory) + sizeof(Label);
  copy[text.copy(copy, text.size())] = '\0';
  auto* const label = new (memory) Label{{copy, text.size()}, kind, text == limits::overflow_label};
  label_bytes_ += text.size();
  labels_.add(hash_of_text(text, kind.device().id), *label);
  return *label;
}

Label& KernelTable::overflow_label(LaunchKind kind) {
  Label* const known = known_label(limits::overflow_label, kind);
  return known != nullptr ? *known : add_label(limits::overflow_label, kind);
}

const SiteEntry* KernelTable::site(Info info) {
  if (info == Info{}) return nullptr;
  const std::pair key(reinterpret_cast<std::uintptr_t>(info.record), info.check);
  auto found = sites_.find(key);
  if (found == sites_.end()) {
    const auto* const record = static_cast<const kstat_record*>(info.record);
    found =
        sites_.emplace(key, record != nullptr ? site_of_record(*record, last_module_) : site_of_size(info.check)).first;
  }
  return found->second ? &*found->second : nullptr;
}

LaunchCounter& KernelTable::find_counter(Label& label, Info info, const RegionNode* region) {
  CounterKey key{&label, info, region};
  auto found = counters_.find(key);
  if (found == counters_.end() && counters_.size() >= limits::counters) {
    // From here only a new site adds a counter, and a binary holds only so many.
    key = {&overflow_label(label.kind), info, nullptr};
    found = counters_.find(key);
  }
  if (found == counters_.end()) {
    auto* const counter = make_in<LaunchCounter>(arena_);
    std::tie(counter->label, counter->info, counter->region) = key;
    counter->site = site(info);
    const Id kernel = kernel_id(kernel_of(*counter->label, counter->site));
    const Id identity = Hasher().add(kernel).add(label.kind.device().id).id();
    regions_.enrol(*counter, OperationKind::launch, identity, counter->region, clock_.now());
    found = counters_.emplace(key, counter).first;
    list_.add(*counter);
  }
  if (found->second->label == &label) label.recent = found->second;
  return *found->second;
}

}  // namespace kstat::tool
