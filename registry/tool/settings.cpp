#include "tool/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "support/text.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {
namespace {

std::optional<bool> parse_switch(const std::string& text) {
  if (text == "1" || text == "true" || text == "yes" || text == "on") return true;
  if (text == "0" || text == "false" || text == "no" || text == "off") return false;
  return std::nullopt;
}

std::optional<Mode> parse_mode(const std::string& text) {
  if (text == "off") return Mode::off;
  if (text == "fast") return Mode::fast;
  if (text == "full") return Mode::full;
  return std::nullopt;
}

// Seconds, with or without a fraction. strtod would obey the application's locale.
std::optional<std::chrono::milliseconds> parse_seconds(const std::string& text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string fraction = text.substr(std::min(point + 1, text.size()));
  const std::string digits = text.substr(0, point) + fraction;
  if (digits.empty() || point > 9 || digits.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  const std::string thousandths = text.substr(0, point) + (fraction + "000").substr(0, 3);
  std::int64_t count = 0;
  std::from_chars(thousandths.data(), thousandths.data() + thousandths.size(), count);
  const bool is_zero = digits.find_first_not_of('0') == std::string::npos;
  return std::chrono::milliseconds(is_zero ? 0 : std::max<std::int64_t>(count, 1));
}

std::vector<std::string> bridge_names(const Notify& notify) {
  std::vector<std::string> names;
  for (const std::string& name : list_of(folded(environment("KSTAT_BRIDGES")), ',')) {
    if (std::count(limits::bridges.begin(), limits::bridges.end(), name) == 0) {
      notify(fmt::format("KSTAT_BRIDGES: {} is not valid: it takes a comma list of {}; leaving it out", name,
                         fmt::join(limits::bridges, ", ")));
    } else if (std::count(names.begin(), names.end(), name) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

template <class T, class Parse>
void read_variable(const char* name, const char* valid, Parse parse, T& value, const Notify& notify) {
  const std::string text = folded(environment(name));
  if (text.empty()) return;
  if (const auto parsed = parse(text)) {
    value = *parsed;
  } else {
    notify(fmt::format("{}={} is not valid: it takes {}; using the default", name, environment(name), valid));
  }
}

}  // namespace

Settings read_settings(const Notify& notify) {
  Settings settings;
  if (!folded(environment("KSTAT_DB")).empty()) settings.output = environment("KSTAT_DB");
  read_variable("KSTAT_MODE", "off, fast or full", parse_mode, settings.mode, notify);
  read_variable("KOKKOS_TOOLS_GLOBALFENCES", "0 or 1", parse_switch, settings.fence, notify);
  read_variable("KSTAT_FENCE", "0 or 1", parse_switch, settings.fence, notify);
  read_variable("KSTAT_FLUSH", "a number of seconds, or 0 for no snapshots", parse_seconds, settings.flush, notify);
  read_variable("KSTAT_POINTERS", "0 or 1", parse_switch, settings.notes_pointers, notify);
  read_variable("KSTAT_PAUSED", "0 or 1", parse_switch, settings.starts_paused, notify);
  read_variable("KSTAT_CONTROL", "0 or 1", parse_switch, settings.takes_control, notify);
  settings.regions = list_of(environment("KSTAT_REGIONS"), ',');
  settings.bridges = bridge_names(notify);
  return settings;
}

}  // namespace kstat::tool
