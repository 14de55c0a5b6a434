#include "tool/counting/sections.hpp"

#include "tool/limits.hpp"

namespace kstat::tool {

std::uint32_t Sections::create(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const std::uint32_t id = ++next_id_;
  const bool is_new = totals_.count(name) == 0;
  const bool names_full = totals_.size() >= limits::regions || name_bytes_ + name.size() > limits::label_bytes;
  if (timers_.size() >= limits::regions || (is_new && names_full)) {
    ++past_limit_;
  } else {
    name_bytes_ += is_new ? name.size() : 0;
    timers_.insert_or_assign(id, Timer{totals_.try_emplace(name).first, std::nullopt});
  }
  return id;
}

const std::string* Sections::start(std::uint32_t id, Ticks now) {
  const std::lock_guard lock(mutex_);
  const auto found = timers_.find(id);
  if (found == timers_.end() || found->second.since) return nullptr;
  found->second.since = now;
  ++found->second.total->second.entries;
  return &found->second.total->first;
}

void Sections::stop(std::uint32_t id, Ticks now) {
  const std::lock_guard lock(mutex_);
  const auto found = timers_.find(id);
  if (found == timers_.end() || !found->second.since) return;
  found->second.total->second.ticks += between(*found->second.since, now);
  found->second.since.reset();
}

void Sections::destroy(std::uint32_t id, Ticks now) {
  stop(id, now);
  const std::lock_guard lock(mutex_);
  timers_.erase(id);
}

void Sections::add_to(Run& run, const Clock::Reading& clock) const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, Total> totals = totals_;
  for (const auto& [id, timer] : timers_) {
    if (!timer.since) continue;
    Total& total = totals.at(timer.total->first);
    total.ticks += between(*timer.since, clock.now());
    total.left_open = true;
  }
  for (const auto& [name, total] : totals) {
    if (total.entries == 0) continue;
    run.regions.push_back(
        {no_region, RegionKind::section, name, total.entries, clock.to_ns(total.ticks), total.left_open});
  }
  if (past_limit_ != 0) run.notes[note::regions_past_limit] += past_limit_;
}

}  // namespace kstat::tool
