#include "model/match/written_types.hpp"

#include "classify/captures.hpp"
#include "classify/demangle.hpp"
#include "classify/type_text.hpp"

namespace kstat {

WrittenTypes written_types(const KernelRow& row) {
  if (row.site != nullptr && !row.site->functor_type.empty()) return {row.site->functor_type, row.site->work_tag};
  if (row.has_own_label || !row.kernel->label) return {};
  const auto readable = [](std::string_view part) {
    return demangled(std::string(part.substr(starts_with(part, "*") ? 1 : 0))).value_or(std::string(part));
  };
  const std::vector<std::string_view> parts = split_outside_brackets(*row.kernel->label, '/');
  return {readable(parts.front()), parts.size() > 1 ? readable(parts.back()) : ""};
}

WrittenTypes fullest_types(const KernelRow& row, const WrittenTypes& written) {
  if (row.site == nullptr || row.site->linkage.functor_type.empty()) return written;
  return {row.site->linkage.functor_type, row.site->linkage.work_tag};
}

// A helper's own captures are the same for all its callers, so only those of the functor inside it count.
std::vector<const Member*> authored_members(const KernelRow& row, Authored authored) {
  if (row.layout == nullptr) return {};
  const std::vector<Member>& all = row.layout->members;
  const bool is_lambda = authored.functor->is_lambda();
  auto first = all.begin();
  std::uint32_t depth = 0;
  for (auto member = first; !authored.helper.empty() && member != all.end() && member->depth >= depth; ++member) {
    const bool is_parent = member + 1 != all.end() && member[1].depth > depth;
    if (member->depth != depth || !(is_lambda ? is_lambda_type(member->type) : depth == 0 && is_parent)) continue;
    first = member + 1;
    ++depth;
  }
  // Format 1 has nvcc's own names for a wrapper's members, which every wrapper shares.
  if (first != all.end() && first->name == "f1" && is_nvcc_wrapper_type(row.site->functor_type)) return {};
  std::vector<const Member*> members;
  for (auto member = first; member != all.end() && member->depth >= depth; ++member) {
    if (member->depth == depth && has_source_name(*member)) members.push_back(&*member);
  }
  return members;
}

// GCC's names give no line, but it lays out the records of one function in a fixed order.
SourceOrder source_order(const KernelRow& row, const TypeName& fullest, const TypeName& written_functor) {
  const TypeName::Component lambda =
      written_functor.is_lambda() ? written_functor.components.back() : TypeName::Component{};
  return {lambda_numbers(fullest), (lambda.line + lambda.number) << 16U | lambda.column,
          row.site != nullptr ? row.site->record_offset.value_or(0) : 0};
}

}  // namespace kstat
