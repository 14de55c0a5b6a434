#include "run/announcing.hpp"

#include "frontend/command.hpp"

namespace kstat {

void announce_saved(const std::string& saved, const std::vector<std::string>& remarks, const std::string& next) {
  if (remarks.empty()) return notify(saved + "; " + next);
  notify(saved);
  notify_all(remarks);
  notify(next);
}

}  // namespace kstat
