#include "read/binary/linking.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <unordered_map>

#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "model/names/authorship.hpp"
#include "profile/ids.hpp"

namespace kstat::binary {
namespace {

struct LinkEntry {
  const Site* site;
  std::size_t index;
  TypeName functor;
  TypeName tag;
  std::vector<std::uint64_t> numbers;
  std::vector<std::uint64_t> outer_lambdas;  // The numbers of those that were taken out of `functor`.
  bool is_linked = false;
};

using Candidates = std::vector<LinkEntry*>;

// On the host, nvcc names a lambda by its function alone, even if it is written inside another lambda.
void take_outer_lambdas(TypeName& type, std::vector<std::uint64_t>& numbers) {
  auto& parts = type.components;
  for (auto part = parts.begin(); part != parts.end();) {
    if (type.is_lambda() && part->is_lambda && parts.end() - part > 2 && part[1].name == "operator()") {
      numbers.push_back(part->number);
      part = parts.erase(part, part + 2);
    } else {
      for (TypeName& argument : part->arguments) take_outer_lambdas(argument, numbers);
      for (TypeName& parameter : part->parameters) take_outer_lambdas(parameter, numbers);
      ++part;
    }
  }
}

// nvcc numbers a lambda in one way on the host and in another on the device, but both follow the source.
std::vector<LinkEntry> in_source_order(const std::vector<const Site*>& sites, bool is_from_nvcc) {
  std::vector<LinkEntry> entries;
  entries.reserve(sites.size());
  for (const Site* site : sites) {
    TypeName functor = parse_type(fullest_functor_type(*site));
    std::vector<std::uint64_t> outer_lambdas;
    if (is_from_nvcc) take_outer_lambdas(functor, outer_lambdas);
    std::vector<std::uint64_t> numbers = lambda_numbers(functor);
    entries.push_back({site, entries.size(), std::move(functor), parse_type(fullest_work_tag(*site)),
                       std::move(numbers), std::move(outer_lambdas)});
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [](const LinkEntry& a, const LinkEntry& b) { return a.numbers < b.numbers; });
  return entries;
}

Hasher dispatch_of(const Site& site) {
  Hasher hasher;
  hasher.add(word(site.pattern)).add(word(site.policy)).add(word(site.hint)).add(site.rank.value_or(0));
  return hasher.add(site.max_threads.value_or(0)).add(site.min_blocks.value_or(0));
}

Id whole_key(const LinkEntry& entry) {
  const Detail all{.parameters = true};
  return dispatch_of(*entry.site).add(canonical(entry.functor, all)).add(canonical(entry.tag, all)).id();
}

// All that a stripped file's record is sure to share with its symbol.
Id rough_key(const LinkEntry& entry) {
  const bool is_class = !entry.functor.components.empty() && !entry.functor.is_lambda();
  return dispatch_of(*entry.site).add(is_class ? entry.functor.components.back().name : "").id();
}

bool facts_agree(const Site& host, const Site& device) {
  const auto agree = [](const auto& a, const auto& b) { return !a || !b || a == b; };
  const bool same_total = host.has_flag(KSTAT_FLAG_SCAN_EITHER) || device.pattern == Pattern::unknown ||
                          host.has_flag(KSTAT_FLAG_SCAN_TOTAL) == device.has_flag(KSTAT_FLAG_SCAN_TOTAL);
  return (host.mechanism == Mechanism::unknown || host.mechanism == device.mechanism) && same_total &&
         agree(host.closure_size, device.closure_size) &&
         (host.source != Source::record || device.linkage.route != Route::graph);
}

class Linker {
 public:
  Linker(const std::vector<const Site*>& host, const std::vector<const Site*>& device, bool is_from_nvcc)
      : host_(in_source_order(host, false)), device_(in_source_order(device, is_from_nvcc)), links_(host.size()) {}

  void link_equal_names() {
    for (auto& [key, lists] : groups(whole_key)) {
      auto& [hosts, devices] = lists;
      // Lambdas are numbered anew inside each outer lambda, so their order across those is not known.
      const auto differ = [](const LinkEntry* a, const LinkEntry* b) { return a->outer_lambdas != b->outer_lambdas; };
      if (std::adjacent_find(devices.begin(), devices.end(), differ) != devices.end()) continue;
      // With as many on each side, their order tells which is which.
      const bool is_certain = hosts.size() == devices.size();
      for (LinkEntry* host : hosts) {
        const Candidates fitting = those_that_fit(*host, devices, false);
        if (!fitting.empty()) link(*host, *fitting.front(), is_certain || (hosts.size() == 1 && fitting.size() == 1));
      }
    }
  }

  // The record with the fewest choices picks first, so that a vague name does not take another's only symbol.
  void link_similar_names() {
    for (auto& [key, lists] : groups(rough_key)) {
      std::vector<std::pair<LinkEntry*, Candidates>> choices;
      std::unordered_map<const LinkEntry*, int> suitors;
      for (LinkEntry* host : lists.first) {
        for (const LinkEntry* device : choices.emplace_back(host, those_that_fit(*host, lists.second, true)).second) {
          ++suitors[device];
        }
      }
      std::stable_sort(choices.begin(), choices.end(),
                       [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
      for (auto& [host, devices] : choices) {
        const auto free =
            std::find_if(devices.begin(), devices.end(), [](const LinkEntry* one) { return !one->is_linked; });
        if (free != devices.end()) link(*host, **free, devices.size() == 1 && suitors[*free] == 1);
      }
    }
  }

  // A symbol that the demangler cannot read has only its mechanism and size to go by.
  void link_unread_names() {
    Candidates unread;
    for (LinkEntry& device : device_) {
      if (device.site->pattern == Pattern::unknown && starts_with(device.site->functor_type, "_Z"))
        unread.push_back(&device);
    }
    for (LinkEntry& host : host_) {
      const Candidates fitting = host.is_linked ? Candidates() : those_that_fit(host, unread, false);
      if (!fitting.empty()) link(host, *fitting.front(), false);
    }
  }

  std::vector<std::optional<Link>> links() && { return std::move(links_); }

 private:
  // Of those that are not linked yet.
  std::unordered_map<Id, std::pair<Candidates, Candidates>> groups(Id (*key)(const LinkEntry&)) {
    std::unordered_map<Id, std::pair<Candidates, Candidates>> all;
    for (LinkEntry& entry : host_) {
      if (!entry.is_linked) all[key(entry)].first.push_back(&entry);
    }
    for (LinkEntry& entry : device_) {
      if (!entry.is_linked && !all.empty()) all[key(entry)].second.push_back(&entry);
    }
    return all;
  }

  static Candidates those_that_fit(const LinkEntry& host, const Candidates& devices, bool compare_names) {
    Candidates fitting;
    for (LinkEntry* device : devices) {
      if (device->is_linked || !facts_agree(*host.site, *device->site)) continue;
      if (!compare_names || (may_be_same(host.functor, device->functor) && may_be_same(host.tag, device->tag))) {
        fitting.push_back(device);
      }
    }
    return fitting;
  }

  void link(LinkEntry& host, LinkEntry& device, bool is_certain) {
    host.is_linked = device.is_linked = true;
    links_[host.index] = Link{device.index, is_certain};
  }

  std::vector<LinkEntry> host_;
  std::vector<LinkEntry> device_;
  std::vector<std::optional<Link>> links_;
};

}  // namespace

std::vector<std::optional<Link>> link_sites(const std::vector<const Site*>& host,
                                            const std::vector<const Site*>& device) {
  if (host.empty() || device.empty()) return std::vector<std::optional<Link>>(host.size());
  const auto has_wrapper = [](const Site* site) { return mentions_nvcc_wrapper(site->functor_type); };
  Linker linker(host, device, std::any_of(host.begin(), host.end(), has_wrapper));
  linker.link_equal_names();
  linker.link_similar_names();
  linker.link_unread_names();
  return std::move(linker).links();
}

}  // namespace kstat::binary
