#include "lint/dropped_code.hpp"

#include <fmt/format.h>

#include "classify/lambdas.hpp"
#include "model/gaps/kinds.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/usage.hpp"
#include "profile/site_flags.hpp"

namespace kstat {
namespace {

// A member that the source uses and the device code does not, whose class has a function for the host alone. A lambda
// holds only what it uses. A functor may hold more, but not if it has one operator and all its code is gone.
const Member* unused_host_object(const KernelRow& row) {
  const std::optional<Usage> usage = Usage::of(row);
  if (row.layout == nullptr || !usage || row.layout->body == KernelBody::unknown) return nullptr;
  std::vector<bool> is_in_lambda{row.site->has_trait(KSTAT_TRAIT_LAMBDA) == true ||
                                 !row.site->has_flag(site_flag::makes_nan)};
  for (const Member& member : row.layout->members) {
    is_in_lambda.resize(member.depth + std::size_t{1});
    if (is_in_lambda.back() && !member.host_function.empty() && usage->use(member.offset, member.size) == Use::no)
      return &member;
    is_in_lambda.push_back(is_lambda_type(member.type));
  }
  return nullptr;
}

std::string cause_text(const std::string& call, const Member* object) {
  if (call == view_allocation) return "It allocates a View, which only the host can do.";
  if (!call.empty()) return fmt::format("It calls {}, which is for the host only.", call);
  if (object == nullptr) return "A call of a host function would leave that.";
  return fmt::format("It takes nothing from {}, whose {} is for the host only.", object->name, object->host_function);
}

}  // namespace

std::optional<Fault> dropped_code(const KernelRow& row, Gaps& gaps) {
  if (row.site == nullptr || row.site->backend != Backend::cuda || is_foreign(row)) return std::nullopt;
  const Site& site = *row.site;
  if (row.code != nullptr && !site.has_flag(site_flag::access_fault | site_flag::no_access_fault))
    gaps.add(gap::no_ptx);
  const KernelBody body = row.layout != nullptr ? row.layout->body : KernelBody::unknown;
  if (!site.has_flag(site_flag::signs_of_dropping) || body == KernelBody::differs_on_host) return std::nullopt;
  const std::string& call = site.linkage.host_call;
  const Member* const object = unused_host_object(row);
  const auto fault = [&](bool is_sure, const char* sign) {
    return Fault{is_sure, fmt::format("{} {}", sign, cause_text(call, object))};
  };
  const bool has_cause = !call.empty() || object != nullptr;
  const bool has_sure_cause = !call.empty() || (object != nullptr && object->is_for_host == true);
  if (site.has_flag(site_flag::reads_nothing)) {
    // A kernel that stores nothing may call the host on purpose, in a branch that a helper or a macro hides.
    if (body >= KernelBody::writes && body <= KernelBody::assigns) {
      return fault(has_sure_cause || body == KernelBody::assigns,
                   "Its source writes to a View, but its device code does nothing.");
    }
    if (has_cause) return fault(call == view_allocation, "Its device code does nothing.");
    if (body == KernelBody::unknown) gaps.add(gap::empty_code);
    return std::nullopt;
  }
  if (body == KernelBody::names_nan) return std::nullopt;
  if (site.has_flag(site_flag::stores_only_nan))
    return fault(has_sure_cause || body == KernelBody::updates, "Its device code stores nothing but NaN.");
  if (!has_cause) return std::nullopt;
  // A reduction or a team has stores of Kokkos's own, so there the NaN is not all that is left.
  if (row.resources().reads.touch_before(site.functor_size.value_or(ReadSpan::to_the_end)))
    return fault(false, "Its device code makes a NaN.");
  return fault(has_sure_cause, "Its device code makes a NaN, and reads none of the functor.");
}

}  // namespace kstat
