#include "tool/pointers.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace kstat::tool {
namespace {

constexpr int examined_launches = 3;
constexpr std::size_t most_words = std::size_t{1} << 20U;
// Kokkos reports an allocation by the address of its header, and by its size without that.
constexpr std::uintptr_t header_bytes = 128;

struct Mapping {
  std::uintptr_t start;
  std::uintptr_t end;
  bool is_stack;
};

// A GPU's memory shows as a range with no access, and managed or pinned memory as shared or as a device's file. None of
// those is listed. Empty if the map cannot be read.
std::vector<Mapping> host_mappings() {
  std::vector<Mapping> mappings;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen("/proc/self/maps", "re"), std::fclose);
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  std::array<char, 4608> line{};
  while (file && std::fgets(line.data(), line.size(), file.get()) != nullptr) {
    char* rest = nullptr;
    const std::uintptr_t start = std::strtoull(line.data(), &rest, 16);
    const std::uintptr_t end = std::strtoull(rest + 1, &rest, 16);
    const std::string_view text(rest);
    if (text.size() < 5 || text[1] != 'r' || text[4] != 'p' || text.find(" /dev/") != std::string_view::npos) continue;
    mappings.push_back({start, end, (here >= start && here < end) || text.find(" [stack]") != std::string_view::npos});
  }
  return mappings;
}

PointerKind kind_in(const std::vector<Mapping>& mappings, std::uintptr_t address) {
  const auto is_before = [&](const Mapping& mapping) { return mapping.end <= address; };
  const auto mapping = std::partition_point(mappings.begin(), mappings.end(), is_before);
  if (mapping == mappings.end() || address < mapping->start) return PointerKind::nowhere;
  return mapping->is_stack ? PointerKind::stack : PointerKind::host;
}

}  // namespace

void Pointers::allocate(const void* data, std::uint64_t bytes, std::string space) {
  const auto start = reinterpret_cast<std::uintptr_t>(data);
  const std::lock_guard lock(mutex_);
  if (start != 0) allocations_[start] = {start + header_bytes + bytes, std::move(space)};
}

void Pointers::deallocate(const void* data) {
  const std::lock_guard lock(mutex_);
  allocations_.erase(reinterpret_cast<std::uintptr_t>(data));
}

// An allocation's end counts as inside it, since a pointer may be one past the last element.
const Pointers::Allocation* Pointers::allocation_of(std::uintptr_t address) const {
  const auto after = allocations_.upper_bound(address);
  return after != allocations_.begin() && address <= std::prev(after)->second.end ? &std::prev(after)->second : nullptr;
}

void Pointers::examine(const LaunchCounter& kernel, const void* functor, std::uint64_t size) {
  const std::lock_guard lock(mutex_);
  Examined& examined = kernels_[{kernel.label, kernel.site}];
  if (examined.launches == examined_launches || words_ + size / sizeof(void*) > most_words) return;
  ++examined.launches;
  const std::vector<Mapping> mappings = host_mappings();
  Seen seen{kernel.label, kernel.site, {}};
  for (std::uint64_t offset = 0; !mappings.empty() && offset + sizeof(void*) <= size; offset += sizeof(void*)) {
    std::uintptr_t address = 0;
    std::memcpy(&address, static_cast<const char*>(functor) + offset, sizeof(address));
    const Allocation* const allocation = allocation_of(address);
    const PointerKind kind = allocation != nullptr ? PointerKind::allocation : kind_in(mappings, address);
    if (kind == PointerKind::nowhere && offset != 0) continue;
    const std::string space = allocation != nullptr ? allocation->space : "";
    if (examined.words.emplace(offset, kind, space).second) seen.words.push_back({0, offset, kind, space});
  }
  words_ += seen.words.size();
  sightings_.add(storage_.emplace_back(Sighting{std::move(seen)}));
}

std::vector<Pointers::Seen> Pointers::all() const {
  std::vector<Seen> seen;
  for (const Sighting* one = sightings_.newest(); one != nullptr; one = one->older) seen.push_back(one->seen);
  return seen;
}

}  // namespace kstat::tool
