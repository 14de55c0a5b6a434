#include "cli/applied_settings.hpp"

#include <fmt/format.h>

#include "classify/type_text.hpp"
#include "cli/options.hpp"
#include "cli/setting_values.hpp"
#include "frontend/overwriting.hpp"
#include "frontend/project.hpp"
#include "read/lock/lock_file.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

fs::path nearest_settings() {
  try {
    return nearest_file(settings_name).value_or("");
  } catch (const fs::filesystem_error&) {
    return {};  // The working folder has been removed.
  }
}

void store(const Option& option, const std::string& key, const SettingValue& setting) {
  const std::vector<std::string>& values = setting.values;
  if (const auto* flag = std::get_if<bool*>(&option.value)) {
    **flag = values.front() == "true";
  } else if (const auto* texts = std::get_if<std::vector<std::string>*>(&option.value)) {
    **texts = values;
  } else if (const auto* count = std::get_if<std::optional<std::uint64_t>*>(&option.value)) {
    **count = parse_count(key, values.front());
  } else if (values.size() == 1) {
    *std::get<std::string*>(option.value) = values.front();
  } else {
    throw Error(fmt::format("{}: {}: this command takes one; name it on the command line", setting.place, key));
  }
}

void require_positionals(const Command& command, const std::set<std::string>& given, const CommandSettings& settings) {
  for (const Option& option : command.options) {
    const std::string key = key_of(command, option);
    if (!is_positional(option) || key.empty() || option.names.front() == '[') continue;
    if (given.count(key) != 0 || settings.count(key) != 0) continue;
    if (key == "inputs") throw Error(no_input);
    throw Error(fmt::format("nothing to compare with: name {}, or write baseline = \"{}\" in {}", option.names,
                            lock_name, settings_name));
  }
}

// Whether `message` has `word` at its start or after a space, with one of `followers` after it.
bool mentions(const std::string& message, const std::string& word, std::string_view followers) {
  const std::string padded = ' ' + message + ' ';
  for (const char follower : followers) {
    if (padded.find(' ' + word + follower) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

AppliedSettings::AppliedSettings(const Command& command, const std::vector<Command>& commands,
                                 const SettingsChoice& choice, const std::set<std::string>& given)
    : command_(command) {
  if (given.count("config") != 0 && choice.file.empty()) throw Error("--config needs a file, not an empty text");
  if (!choice.file.empty() && choice.reads_none) throw Error("give --config or --no-config, not both");
  if (!choice.reads_none) read(commands, choice);
  if (const std::optional<fs::path> lock = command.name == "diff" ? nearest_file(lock_name) : std::nullopt) {
    auto& baseline = settings_["baseline"];
    if (baseline.values.empty()) baseline.values = {*lock};
  }
  drop_unwanted(given);
  FromSettings unused;
  FromSettings& told = command.from_settings != nullptr ? *command.from_settings : unused;
  for (const auto& [key, setting] : settings_) {
    if (key == "inputs" && command.from_settings != nullptr) {
      told.inputs = setting.values;
    } else {
      store(*option_for(command, key), key, setting);
      told.options.push_back("--" + key);
    }
  }
  require_positionals(command, given, settings_);
  protect_files();
}

void AppliedSettings::read(const std::vector<Command>& commands, const SettingsChoice& choice) {
  file_ = choice.file.empty() ? nearest_settings() : fs::path(choice.file);
  if (file_.empty()) return;
  try {
    settings_ = read_settings(file_, commands)[command_.name];
  } catch (const std::runtime_error& error) {
    // A queued job would be lost, and `g++ $(kstat flags)` would go on without the hook.
    if (!is_unattended(command_) || !choice.file.empty()) throw;
    notify(fmt::format("{}. kstat {} goes on without this file", error.what(), command_.name));
  }
}

void AppliedSettings::drop_unwanted(const std::set<std::string>& given) {
  for (const std::string& key : given) {
    if (key != "inputs" || command_.from_settings == nullptr) settings_.erase(key);
  }
  for (auto setting = settings_.begin(); setting != settings_.end();) {
    setting = setting->second.values.empty() ? settings_.erase(setting) : std::next(setting);
  }
  // A job script's variable is as much the user's choice as its -o.
  if (command_.name == "run" && !environment("KSTAT_DB").empty()) settings_.erase("output");
  std::error_code ignored;
  const auto baseline = settings_.find("baseline");
  // diff needs the project's target only to compare the project's inputs with their lock.
  const bool is_own_lock = baseline != settings_.end() && given.count("inputs") == 0;
  if (command_.name == "diff" && !(is_own_lock && lock::is_lock(baseline->second.values.front())))
    settings_.erase("target");
  // lint is of use before the first check --accept.
  if (command_.name == "lint" && baseline != settings_.end() && !fs::exists(baseline->second.values.front(), ignored)) {
    settings_.erase(baseline);
  }
}

void AppliedSettings::protect_files() const {
  const Option* const accept = option_for(command_, "accept");
  const auto baseline = settings_.find("baseline");
  if (accept != nullptr && *std::get<bool*>(accept->value) && baseline != settings_.end()) {
    require_writable("baseline", baseline->second, file_.parent_path());
  }
  const Option* const output = option_for(command_, "output");
  if (output == nullptr) return;
  const std::string& path = *std::get<std::string*>(output->value);
  std::error_code ignored;
  if (fs::weakly_canonical(path, ignored).filename() == settings_name || fs::equivalent(path, file_, ignored) ||
      fs::equivalent(path, nearest_settings(), ignored)) {
    throw Error(with_origin(path + ": a file of kstat's settings, which -o would overwrite; choose another name"));
  }
  if (command_.from_settings != nullptr) refuse_overwriting(path, command_.from_settings->inputs);
}

std::string AppliedSettings::with_origin(const std::string& message) const {
  std::string origins;
  for (const auto& [key, setting] : settings_) {
    const std::string option = "--" + key;
    if (starts_with(message, option + ':')) return setting.place + ": " + message.substr(2);
    bool is_meant = mentions(message, option, " :,;");
    if (takes_paths(*option_for(command_, key), key)) {
      for (const std::string& path : setting.values) is_meant = is_meant || mentions(message, path, ":/");
    }
    if (is_meant) origins += fmt::format("{}{} sets {}", origins.empty() ? "" : "; ", setting.place, key);
  }
  return origins.empty() ? message : message + " (" + origins + ')';
}

}  // namespace kstat
