#include "tool/counting/sections.hpp"

#include "tool/limits.hpp"

namespace kstat::tool {

std::uint32_t Sections::create(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const std::uint32_t id = ++next_id_;
  const bool is_new = totals_.count(name) == 0;
  const bool names_full = totals_.size() >= limits::regions || name_bytes_ + name.size() > limits::label_bytes;
  if (timers_.size() >= limits::regions || (is_new && names_full)) {
    past_limit_.add(1);
    return id;
  }
  auto& [kept_name, total] = *totals_.try_emplace(name).first;
  if (is_new) {
    name_bytes_ += name.size();
    total.name = &kept_name;
    all_totals_.add(total);
  }
  if (spare_timers_.empty()) {
    all_timers_.add(timer_storage_.emplace_back());
    spare_timers_.push_back(&timer_storage_.back());
  }
  spare_timers_.back()->total.set(&total);
  timers_[id] = spare_timers_.back();
  spare_timers_.pop_back();
  return id;
}

const std::string* Sections::start(std::uint32_t id, Ticks now) {
  const std::lock_guard lock(mutex_);
  const auto found = timers_.find(id);
  if (found == timers_.end() || found->second->since.get() != 0) return nullptr;
  Timer& timer = *found->second;
  timer.total.get()->entries.add(1);
  timer.since.set(now);
  return timer.total.get()->name;
}

void Sections::stop(std::uint32_t id, Ticks now) {
  const std::lock_guard lock(mutex_);
  const auto found = timers_.find(id);
  if (found == timers_.end()) return;
  Timer& timer = *found->second;
  const Ticks since = timer.since.get();
  timer.since.set(0);
  if (since != 0) timer.total.get()->ticks.add(between(since, now));
}

void Sections::destroy(std::uint32_t id, Ticks now) {
  stop(id, now);
  const std::lock_guard lock(mutex_);
  if (const auto timer = timers_.extract(id)) spare_timers_.push_back(timer.mapped());
}

// Totals come before timers, so that a section that stops meanwhile is never counted twice.
void Sections::add_to(Run& run, const Clock::Reading& clock) const {
  std::map<std::string_view, Region> regions;
  for (const Total* total = all_totals_.newest(); total != nullptr; total = total->older) {
    if (total->entries.get() == 0) continue;
    regions[*total->name] = {no_region, RegionKind::section, *total->name, total->entries.get(),
                             clock.to_ns(total->ticks.get())};
  }
  for (const Timer* timer = all_timers_.newest(); timer != nullptr; timer = timer->older) {
    const Ticks since = timer->since.get();
    const auto found = since != 0 ? regions.find(*timer->total.get()->name) : regions.end();
    if (found == regions.end() || timer->since.get() != since) continue;
    found->second.total_ns += clock.to_ns(between(since, clock.now()));
    found->second.left_open = true;
  }
  for (auto& [name, region] : regions) run.regions.push_back(std::move(region));
  if (past_limit_.get() != 0) run.notes[note::regions_past_limit] += past_limit_.get();
}

}  // namespace kstat::tool
