// KSTAT_POINTERS: where the words of each kernel's functor point at its first launches. No word is followed or kept.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "tool/counting/kernel_table.hpp"
#include "tool/counting/shared.hpp"

namespace kstat::tool {

class Pointers {
 public:
  struct Seen {
    const Label* label;
    const SiteEntry* site;
    std::vector<Pointer> words;  // The first word, and all that point somewhere. Their kernel is not set.
  };

  void allocate(const void* data, std::uint64_t bytes, std::string space);
  void deallocate(const void* data);
  void examine(const LaunchCounter& kernel, const void* functor, std::uint64_t size);

  // It takes no lock. A kernel may come several times, with other words.
  std::vector<Seen> all() const;

 private:
  struct Allocation {
    std::uintptr_t end;
    std::string space;
  };
  struct Examined {
    int launches = 0;
    std::set<std::tuple<std::uint64_t, PointerKind, std::string>> words;
  };
  struct Sighting {
    Seen seen;
    const Sighting* older = nullptr;
  };

  const Allocation* allocation_of(std::uintptr_t address) const;

  std::mutex mutex_;
  std::map<std::uintptr_t, Allocation> allocations_;
  std::map<std::pair<const Label*, const SiteEntry*>, Examined> kernels_;
  std::size_t words_ = 0;
  std::deque<Sighting> storage_;
  SharedList<Sighting> sightings_;
};

}  // namespace kstat::tool
