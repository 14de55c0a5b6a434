#include "list/code_groups.hpp"

#include <algorithm>
#include <map>

#include "model/rows/templates.hpp"
#include "profile/limits.hpp"

namespace kstat {
namespace {

std::vector<CodeGroup> template_groups(const std::vector<CodeCopy>& copies) {
  std::vector<const KernelRow*> rows;
  for (const CodeCopy& copy : copies) {
    if (rows.empty() || rows.back() != copy.row) rows.push_back(copy.row);
  }
  const std::vector<Template> templates = templates_of(rows);
  std::vector<CodeGroup> groups;
  IdMap<std::size_t> indexes;
  std::size_t at = 0;
  for (const CodeCopy& copy : copies) {
    if (copy.row != rows[at]) ++at;
    const Template& written = templates[at];
    const auto [entry, is_new] = indexes.try_emplace(written.id, groups.size());
    if (is_new) {
      CodeGroup& group = groups.emplace_back();
      group.name = written.name + written.place;
      group.bare_name = written.name;
      group.template_id = written.id;
      group.first = copy.row;
    }
    groups[entry->second].add(copy);
  }
  return groups;
}

std::vector<CodeGroup> named_groups(const std::vector<CodeCopy>& copies, Grouping by) {
  std::vector<CodeGroup> groups;
  std::map<std::string_view, std::size_t> indexes;
  for (const CodeCopy& copy : copies) {
    const std::string& name = by == Grouping::file ? copy.share->file : copy.code->arch;
    const auto [entry, is_new] = indexes.try_emplace(name, groups.size());
    if (is_new) {
      CodeGroup& group = groups.emplace_back();
      group.name = group.bare_name = name;
    }
    groups[entry->second].add(copy);
  }
  return groups;
}

}  // namespace

std::vector<CodeCopy> code_copies(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::vector<CodeCopy> copies;
  IdMap<bool> seen;
  for (const KernelRow& row : rows) {
    if (row.code == nullptr || !seen.try_emplace(*row.kernel->site).second) continue;
    for (const DeviceCode& code : device_code_of(profile, row.kernel->site)) {
      if (!row.named_arch.empty() && code.arch != row.named_arch) continue;
      for (const CodeShare& share : code.shares) copies.push_back({&row, &code, &share});
    }
  }
  return copies;
}

std::optional<std::uint64_t> bytes_of(const std::vector<CodeCopy>& copies) {
  std::optional<std::uint64_t> sum;
  for (const CodeCopy& copy : copies) sum = capped_sum(sum.value_or(0), copy.share->bytes);
  return sum;
}

void CodeSum::add(const CodeCopy& copy) {
  sites.insert(*copy.row->kernel->site);
  ++copies;
  bytes = capped_sum(bytes, copy.share->bytes);
  const std::uint64_t needed = copy.share->bytes / std::max(copy.code->copies.value_or(1), 1U);
  repeated_bytes = capped_sum(repeated_bytes, copy.share->bytes - needed);
}

void CodeSum::add(const CodeSum& other) {
  sites.insert(other.sites.begin(), other.sites.end());
  copies += other.copies;
  bytes = capped_sum(bytes, other.bytes);
  repeated_bytes = capped_sum(repeated_bytes, other.repeated_bytes);
}

std::vector<CodeGroup> code_groups(const std::vector<CodeCopy>& copies, Grouping by) {
  std::vector<CodeGroup> groups = by == Grouping::code_template ? template_groups(copies) : named_groups(copies, by);
  std::sort(groups.begin(), groups.end(), [](const CodeGroup& a, const CodeGroup& b) {
    return std::tie(b.bytes, a.name, a.template_id) < std::tie(a.bytes, b.name, b.template_id);
  });
  return groups;
}

CodeSum sum_of(const std::vector<CodeGroup>& groups) {
  CodeSum sum;
  for (const CodeGroup& group : groups) sum.add(group);
  return sum;
}

bool is_large_part(std::uint64_t bytes, std::uint64_t whole) { return bytes != 0 && bytes >= whole / 10; }

}  // namespace kstat
