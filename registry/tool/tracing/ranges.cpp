#include "tool/tracing/ranges.hpp"

#include "profile/ids.hpp"

namespace kstat::tool {

void Ranges::begin_kernel(std::uint64_t id, Label& label, bool record_follows, bool is_wanted) {
  close_kernels_ended_elsewhere();
  if (open_.size() >= limits::open_ranges) return;
  open_.push_back({{}, EventKind::kernel, is_wanted, id, &label, true});
  if (!record_follows) announce_kernel(open_.back(), {}, 0);
}

void Ranges::mark_kernel(std::uint64_t id, Info info, std::uint64_t iterations) {
  if (open_.empty() || open_.back().kind != EventKind::kernel || open_.back().id != id) return;
  Open& open = open_.back();
  if (open.is_waiting && info.record != nullptr) return announce_kernel(open, info, iterations);
  // The callback of PR #6844 comes after the range has begun, so only the timeline gets its size.
  if (open.entry != nullptr && open.entry->counter.get()->site == nullptr) {
    open.entry->counter.set(&recorder_.kernels().counter(*open.label, info, recorder_.regions().current()));
  }
}

void Ranges::end_kernel(std::uint64_t id) {
  for (std::size_t i = open_.size(); i-- > 0;) {
    if (open_[i].kind != EventKind::kernel || open_[i].id != id) continue;
    if (open_[i].is_waiting && i + 1 == open_.size()) announce_kernel(open_[i], {}, 0);
    return close_from(i);
  }
}

void Ranges::push(EventKind kind, std::string_view name, std::uint64_t amount, bool is_wanted) {
  close_kernels_ended_elsewhere();
  if (open_.size() >= limits::open_ranges || regions_too_deep_ != 0) {
    regions_too_deep_ += kind == EventKind::region ? 1 : 0;
    return;
  }
  Open& open = open_.emplace_back(Open{{}, kind, is_wanted});
  if (!is_wanted) return;
  open.topic = &topic_named(kind, name);
  open.amount = amount;
  announce(open, nullptr, false);
}

void Ranges::pop(EventKind kind) {
  if (regions_too_deep_ != 0) {
    regions_too_deep_ -= kind == EventKind::region ? 1 : 0;
    return;
  }
  for (std::size_t i = open_.size(); i-- > 0;) {
    if (open_[i].kind == kind) return close_from(i);
  }
}

void Ranges::mark(std::string_view name) {
  const Topic& topic = topic_named(EventKind::marker, name);
  for (bridges::Bridge* bridge : observers_.bridges()) bridge->mark(topic.subject.name);
  add_moment(EventKind::marker, name, 0);
}

void Ranges::add_moment(EventKind kind, std::string_view name, std::uint64_t amount) {
  Timeline* const timeline = observers_.timeline();
  if (timeline == nullptr) return;
  const Topic& topic = topic_named(kind, name);
  const Ticks now = recorder_.now();
  if (auto* entry = timeline->add(block_, recorder_.number(), topic, nullptr, amount, false, now)) {
    entry->end.set(now);
  }
}

void Ranges::close_all() {
  for (; !open_.empty(); open_.pop_back()) close(open_.back(), true);
  regions_too_deep_ = 0;
}

// Only the thread that began a range can end it in a profiler.
void Ranges::close_kernels_ended_elsewhere() {
  for (; !open_.empty(); open_.pop_back()) {
    Open& open = open_.back();
    if (open.kind != EventKind::kernel || !open.is_wanted || recorder_.is_open(open.id)) return;
    close(open, true);
  }
}

// A launch that is not wanted still counts as the kernel's first.
void Ranges::announce_kernel(Open& open, Info info, std::uint64_t iterations) {
  open.is_waiting = false;
  LaunchCounter& counter = recorder_.kernels().counter(*open.label, info, recorder_.regions().current());
  if (counter.topic == nullptr) counter.topic = &observers_.topics().of_kernel(counter);
  const bool is_first =
      !counter.topic->was_launched.load(std::memory_order_relaxed) && !counter.topic->was_launched.exchange(true);
  if (!open.is_wanted) return;
  open.topic = counter.topic;
  open.amount = iterations;
  announce(open, &counter, is_first);
}

void Ranges::announce(Open& open, const LaunchCounter* counter, bool is_first) {
  const std::vector<bridges::Bridge*>& bridges = observers_.bridges();
  for (std::size_t i = 0; i < bridges.size(); ++i) {
    open.tokens[i] = bridges[i]->push(open.range(i));
    if (is_first) bridges[i]->mark("first launch");
  }
  if (Timeline* const timeline = observers_.timeline()) {
    open.entry =
        timeline->add(block_, recorder_.number(), *open.topic, counter, open.amount, is_first, recorder_.now());
  }
}

void Ranges::close(Open& open, bool is_cut) {
  if (open.topic == nullptr) return;
  if (open.entry != nullptr) {
    open.entry->was_cut.set(is_cut);
    open.entry->end.set(recorder_.now());
  }
  for (std::size_t i = observers_.bridges().size(); i-- > 0;) {
    if (open.tokens[i] != 0) observers_.bridges()[i]->pop(open.range(i), open.tokens[i]);
  }
  open.topic = nullptr;
}

// A region that is cut stays on the stack, closed, since its own pop is still to come.
void Ranges::close_from(std::size_t index) {
  for (std::size_t i = open_.size(); i-- > index;) {
    close(open_[i], i != index);
    if (i == index || open_[i].kind != EventKind::region) open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

Topic& Ranges::topic_named(EventKind kind, std::string_view name) {
  const Id key = Hasher().add(static_cast<std::uint64_t>(kind)).add(std::hash<std::string_view>()(name)).id();
  if (const auto found = topics_.find(key); found != topics_.end()) return *found->second;
  Topic& topic = observers_.topics().named(kind, name);
  if (topics_.size() < limits::subjects) topics_.emplace(key, &topic);
  return topic;
}

}  // namespace kstat::tool
