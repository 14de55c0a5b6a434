#include "tool/tracing/observers.hpp"

#include <dlfcn.h>

#include "tool/modules.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

namespace fs = std::filesystem;

// Tracy's client exits while it is being loaded, so this must be tested before the bridge is.
bool tracy_would_exit() {
#ifdef __x86_64__
  return !is_fast_clock_steady() && environment("TRACY_NO_INVARIANT_CHECK") != "1";
#else
  return false;
#endif
}

// A bridge is never unloaded, since a profiler's threads and exit handlers may lie in it.
bridges::Bridge* load_bridge(const std::string& name, bool detail) {
  static constexpr char in_this_library = 0;
  std::error_code ignored;
  const fs::path library = fs::canonical(locate(&in_this_library).value_or(Location{}).module.path, ignored);
  const fs::path path = library.parent_path() / "kstat" / (name + ".so");
  const std::string missing = "this kstat was built without it (there is no " + path.string() + ')';
  bridges::Options options{detail, missing.c_str()};
  if (name == "tracy" && tracy_would_exit()) {
    options.failure = "Tracy ends a process whose CPU has no invariant TSC, unless TRACY_NO_INVARIANT_CHECK=1";
  } else if (fs::exists(path, ignored)) {
    void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* const make = module != nullptr ? dlsym(module, "kstat_make_bridge") : nullptr;
    if (make == nullptr) {
      options.failure = dlerror();  // NOLINT(concurrency-mt-unsafe)
    } else if (bridges::Bridge* const bridge = reinterpret_cast<decltype(&kstat_make_bridge)>(make)(&options)) {
      return bridge;
    }
  }
  say("going on without the " + name + " bridge: ", options.failure);
  return nullptr;
}

}  // namespace

std::unique_ptr<Observers> Observers::make(const Settings& settings) {
  auto observers = std::make_unique<Observers>();
  if (settings.mode == Mode::full) observers->timeline_ = std::make_unique<Timeline>();
  for (const std::string& name : settings.bridges) {
    if (bridges::Bridge* const bridge = load_bridge(name, settings.mode == Mode::full))
      observers->bridges_.push_back(bridge);
  }
  return observers->timeline_ || !observers->bridges_.empty() ? std::move(observers) : nullptr;
}

void Observers::start_section(std::uint32_t id, std::string_view name, const Clock& clock) {
  const Topic& topic = topics_.named(EventKind::section, name);
  const std::lock_guard lock(sections_mutex_);
  Observed& section = sections_[id];
  section.topic = &topic;
  if (timeline_) section.entry = timeline_->add(sections_block_, 0, topic, nullptr, 0, false, clock.now());
  for (std::size_t i = 0; i < bridges_.size(); ++i) section.tokens[i] = bridges_[i]->start(section.range(i));
}

void Observers::stop_section(std::uint32_t id, const Clock& clock) {
  const std::lock_guard lock(sections_mutex_);
  const auto found = sections_.find(id);
  if (found == sections_.end()) return;
  const Observed& section = found->second;
  if (section.entry != nullptr) section.entry->end.set(clock.now());
  for (std::size_t i = 0; i < bridges_.size(); ++i) {
    if (section.tokens[i] != 0) bridges_[i]->stop(section.range(i), section.tokens[i]);
  }
  sections_.erase(found);
}

}  // namespace kstat::tool
