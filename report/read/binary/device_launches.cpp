#include "read/binary/device_launches.hpp"

#include <algorithm>
#include <future>
#include <unordered_map>

#include "profile/ids.hpp"
#include "read/binary/closure_range.hpp"
#include "read/binary/copied_sizes.hpp"
#include "read/binary/debug_sizes.hpp"
#include "read/binary/device_entries.hpp"
#include "read/binary/launch_name.hpp"
#include "read/binary/linking.hpp"
#include "read/device/fat_binary.hpp"
#include "support/parallel.hpp"

namespace kstat::binary {
namespace {

// A kernel, with the launch function that its facts are from.
struct Launched {
  FoundKernel found;
  std::string name;
  Id file = 0;
  std::vector<std::string> other_names;  // Of the dispatch's other kernels, whose closures have its size.
};

Id team_use_of(const Site& site, Id file) {
  if (site.policy != Policy::team || site.linkage.route != Route::dispatch) return 0;
  Hasher hasher;
  hasher.add(site.functor_type)
      .add(site.work_tag)
      .add(word(site.pattern))
      .add(word(site.hint))
      .add(word(site.mechanism));
  return hasher.add(site.max_threads.value_or(0)).add(file).id();
}

// Also sets the site's ID, which is a hash of the symbol and these sizes.
void set_sizes(FoundKernel& found, const std::string& name, Id file, const dwarf::ClosureType& closure) {
  found.site.closure_size = closure.size;
  found.site.functor_size = closure.functor_size;
  found.site.functor_align = closure.functor_align;
  Hasher id;
  id.add(Hasher().add(name).id()).add(closure.size.value_or(0)).add(closure.functor_size.value_or(0));
  found.site_id = (file != 0 ? id.add(file) : id).id();
}

// A graph's node is compiled for constant memory too, and then launched through global memory.
bool is_large_node(const Site& site) {
  return site.linkage.route == Route::graph && site.mechanism != Mechanism::argument;
}

// Leaves one stub for each kernel: a large node has two, and so has a Crs's functor. Stubs of one name are of
// different files, and all stay.
template <class Stub>
std::vector<std::pair<Stub, Site>> without_twins(std::vector<Stub> stubs) {
  std::unordered_map<Id, std::string> first_names;
  std::vector<std::pair<Stub, Site>> kept;
  for (Stub& stub : stubs) {
    auto [site, dispatch] = describe_launch(stub.name);
    if (is_large_node(site) && site.mechanism != Mechanism::global) continue;
    const Id key = Hasher().add(dispatch).add(word(site.mechanism)).id();
    if (first_names.try_emplace(key, stub.name).first->second == stub.name)
      kept.emplace_back(std::move(stub), std::move(site));
  }
  return kept;
}

// nvcc gives a lambda another name on the host than on the device. Calls `take` for each stub that surely is a
// kernel's.
template <class Stub, class Take>
void link_stubs(const std::vector<std::pair<Stub, Site>>& stubs, const std::vector<Launched*>& kernels, Take take) {
  std::vector<const Site*> host;
  std::vector<const Site*> device;
  host.reserve(stubs.size());
  device.reserve(kernels.size());
  for (const auto& [stub, site] : stubs) host.push_back(&site);
  for (const Launched* kernel : kernels) device.push_back(&kernel->found.site);
  const std::vector<std::optional<Link>> links = link_sites(host, device);
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (links[i] && links[i]->is_certain) take(stubs[i].first, stubs[i].second, *kernels[links[i]->device]);
  }
}

void add_debug_sizes(const ElfFile& elf, const Input& input, std::vector<Launched>& kernels) {
  auto stubs = without_twins(host_debug_sizes(elf, input));
  for (auto& [stub, site] : stubs) site.closure_size = stub.closure.size;
  std::vector<Launched*> all;
  all.reserve(kernels.size());
  for (Launched& kernel : kernels) all.push_back(&kernel);
  link_stubs(stubs, all, [](const Described& stub, const Site& site, Launched& kernel) {
    kernel.found.site.functor_type = site.functor_type;
    set_sizes(kernel.found, stub.name, kernel.file, stub.closure);
  });
}

// The host's size has to agree with the device code.
void take_copied_size(const std::set<std::uint64_t>& sizes, Launched& kernel) {
  const Site& site = kernel.found.site;
  const auto first = sizes.lower_bound(site.closure_min.value_or(0));
  const auto last = site.closure_max ? sizes.upper_bound(*site.closure_max) : sizes.end();
  if (site.closure_size || first == last || std::next(first) != last) return;
  set_sizes(kernel.found, kernel.name, kernel.file, {.size = *first});
}

void add_copied_sizes(std::vector<Copied> stubs, std::vector<Launched>& kernels) {
  std::unordered_map<std::string, std::set<std::uint64_t>> by_name;
  for (const Copied& stub : stubs) by_name[stub.name].insert(stub.sizes.begin(), stub.sizes.end());
  // Most kernels have the same symbol on the host and the device. One that is local to a file may share its symbol with
  // another file's, so it is linked by its types instead.
  std::vector<Launched*> others;
  std::set<std::string_view> linked;
  for (Launched& kernel : kernels) {
    const std::size_t before = linked.size();
    std::vector<std::string> names = kernel.other_names;
    names.push_back(kernel.name);
    for (const std::string& name : names) {
      const auto found = kernel.file == 0 ? by_name.find(name) : by_name.end();
      if (found == by_name.end()) continue;
      take_copied_size(found->second, kernel);
      linked.insert(found->first);
    }
    if (linked.size() == before && kernel.found.site.mechanism != Mechanism::argument) others.push_back(&kernel);
  }
  const auto is_linked = [&](const Copied& stub) { return linked.count(stub.name) != 0; };
  stubs.erase(std::remove_if(stubs.begin(), stubs.end(), is_linked), stubs.end());
  link_stubs(without_twins(std::move(stubs)), others,
             [](const Copied& stub, const Site& /*site*/, Launched& kernel) { take_copied_size(stub.sizes, kernel); });
}

// Of a dispatch's several kernels, the one with the most registers is shown, with the worst figures of any and what
// any of them reads.
void add_alternative(DeviceEntry& entry, FoundKernel& found) {
  if (found.device_code < entry.code) {
    std::swap(found.device_code, entry.code);
    found.site.linkage.symbol = std::move(entry.symbol);
  }
  for (DeviceCode& code : found.device_code) {
    const auto other = std::find_if(entry.code.begin(), entry.code.end(),
                                    [&](const DeviceCode& one) { return one.arch == code.arch; });
    if (other != entry.code.end()) take_worst(code, *other);
    code.reads = joined(std::move(code.reads), other != entry.code.end() ? other->reads : Reads{});
  }
}

std::vector<Launched> by_dispatch(std::vector<DeviceEntry> entries) {
  // By name, so that the same one of a dispatch's several kernels stands for it in every file.
  std::stable_sort(entries.begin(), entries.end(),
                   [](const DeviceEntry& a, const DeviceEntry& b) { return a.name < b.name; });
  std::vector<Launch> launches(entries.size());
  in_parallel(entries.size(), [&](std::size_t i) { launches[i] = describe_launch(entries[i].name); });
  std::vector<Launched> kernels;
  std::unordered_map<Id, std::size_t> places;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    DeviceEntry& entry = entries[i];
    auto& [site, dispatch] = launches[i];
    const bool is_node = is_large_node(site);
    const Id key = Hasher().add(dispatch).add(is_node ? "" : word(site.mechanism)).add(entry.file).id();
    const auto [known, is_new] = places.try_emplace(key, kernels.size());
    Launched& kernel = is_new ? kernels.emplace_back() : kernels[known->second];
    FoundKernel& found = kernel.found;
    if (!is_new && !(is_node && site.mechanism == Mechanism::global)) {
      if (is_node) continue;
      add_alternative(entry, found);
      kernel.other_names.push_back(std::move(entry.name));
      continue;
    }
    found.device_code = std::move(entry.code);
    found.site = std::move(site);
    found.site.flags |= entry.flags;
    found.site.linkage.symbol = std::move(entry.symbol);
    found.likeness = found.device_likeness = key;
    found.team_use = team_use_of(found.site, entry.file);
    set_sizes(found, entry.name, entry.file, entry.closure);
    kernel.name = std::move(entry.name);
    kernel.file = entry.file;
  }
  return kernels;
}

}  // namespace

DeviceLaunches device_launches(const ElfFile& elf, const Input& input, std::vector<std::string>& notices) {
  const bool is_for_gpu = std::any_of(elf.sections.begin(), elf.sections.end(), is_device_code);
  auto copied = std::async(std::launch::deferred | (is_for_gpu ? std::launch::async : std::launch::deferred),
                           [&] { return input.wants_unhooked_sizes ? copied_sizes(elf) : std::vector<Copied>(); });
  DeviceEntries device = device_entries(elf, input);
  if (device.is_damaged)
    notices.emplace_back("its device code is damaged, so some kernels lack their resources and reads");
  std::vector<Launched> kernels = by_dispatch(std::move(device.entries));
  if (!kernels.empty() && input.wants_unhooked_sizes) {
    add_debug_sizes(elf, input, kernels);
    for (Launched& kernel : kernels) set_closure_range(kernel.found.site, kernel.found.device_code);
    add_copied_sizes(copied.get(), kernels);
    // Two files' local functors may share a name.
    std::vector<Site*> sites;
    for (Launched& kernel : kernels) {
      if (kernel.file == 0) {
        sites.push_back(&kernel.found.site);
      } else {
        narrow_closure_ranges({&kernel.found.site});
      }
    }
    narrow_closure_ranges(sites);
  }
  std::vector<FoundKernel> all;
  all.reserve(kernels.size());
  for (Launched& kernel : kernels) all.push_back(std::move(kernel.found));
  return {std::move(all), std::move(device.foreign)};
}

}  // namespace kstat::binary
