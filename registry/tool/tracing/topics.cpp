#include "tool/tracing/topics.hpp"

#include <fmt/format.h>

#include "classify/names.hpp"
#include "classify/placement.hpp"
#include "profile/ids.hpp"
#include "support/text.hpp"

namespace kstat::tool {
namespace {

// By Mechanism and by EventKind. The mechanisms have the colours of the HTML report.
constexpr std::array<std::uint32_t, 5> mechanism_colours{0x9AA4B1, 0x3B82C4, 0xE59A1E, 0xB8323F, 0x9AA4B1};
constexpr std::array<std::uint32_t, 8> kind_colours{0, 0x9AA4B1, 0x66778F, 0x1D7F4E, 0x8A63C9, 0x2F9C8F, 0, 0};

void describe_kernel(const Kernel& kernel, const Site* site, Topic& topic) {
  topic.name = fit_for_profilers(display_name(kernel, site));
  const Placement placement = place(kernel, site, nullptr, std::nullopt, {});
  if (placement.evidence == Evidence::none) return;
  topic.mechanism = word(placement.mechanism);
  if (placement.evidence != Evidence::exact) topic.mechanism += fmt::format(" ({})", word(placement.evidence));
  topic.summary =
      (placement.closure_size ? fmt::format("closure {} B, ", *placement.closure_size) : "") + topic.mechanism;
  topic.functor =
      fit_for_profilers(fmt::format("functor {} B: {}", site->functor_size.value_or(0), site->functor_type));
  topic.subject.functor_size = site->functor_size.value_or(0);
  topic.subject.closure_size = placement.closure_size.value_or(0);
  topic.subject.colour = mechanism_colours.at(static_cast<std::size_t>(placement.mechanism));
}

}  // namespace

std::string fit_for_profilers(std::string_view text) {
  std::string shown = printable(text.substr(0, limits::name_bytes + 4));
  if (shown.size() <= limits::name_bytes) return shown;
  std::size_t end = limits::name_bytes;
  while (!first_character(std::string_view(shown).substr(end)).valid) --end;
  return shown.substr(0, end) + "…";
}

template <class Describe>
Topic& Topics::find(EventKind kind, Id id, Describe describe) {
  const std::lock_guard lock(mutex_);
  const bool is_past_limit = topics_.size() >= limits::subjects && topics_.count({kind, id}) == 0;
  Topic& topic = topics_[{kind, is_past_limit ? 0 : id}];
  // The name is set last, so a topic that ran out of memory is described again.
  bridges::Subject& subject = topic.subject;
  if (subject.name != nullptr) return topic;
  topic.kind = kind;
  subject.colour = kind_colours.at(static_cast<std::size_t>(kind));
  if (is_past_limit) {
    topic.name = limits::overflow_label;
  } else {
    describe(topic);
  }
  topic.was_launched = is_past_limit;
  subject.kind = word(kind).data();
  subject.mechanism = topic.mechanism.c_str();
  subject.summary = topic.summary.c_str();
  subject.functor = topic.functor.c_str();
  subject.name = topic.name.c_str();
  for (std::size_t i = 0; i < bridges_.size() && kind < EventKind::marker; ++i)
    topic.handles.at(i) = bridges_[i]->prepare(subject);
  return topic;
}

Topic& Topics::of_kernel(const LaunchCounter& counter) {
  const Kernel kernel = kernel_of(*counter.label, counter.site);
  const std::optional<Site> decoded = counter.site != nullptr ? std::optional(counter.site->site()) : std::nullopt;
  const Site* const site = decoded ? &*decoded : nullptr;
  return find(EventKind::kernel, kernel_id(kernel), [&](Topic& topic) { describe_kernel(kernel, site, topic); });
}

Topic& Topics::named(EventKind kind, std::string_view name) {
  return find(kind, Hasher().add(name).id(),
              [&](Topic& topic) { topic.name = name.empty() ? "[no name]" : fit_for_profilers(name); });
}

}  // namespace kstat::tool
