#include "cli/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/options.hpp"
#include "cli/refusals.hpp"
#include "cli/setting_values.hpp"
#include "cli/toml_file.hpp"
#include "model/rows/kernel_choice.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::size_t longest_shown_key = 60;

std::string shown_key(const std::string& key) {
  return printable(key.size() > longest_shown_key ? key.substr(0, longest_shown_key) + "…" : key);
}

// "Max_Stack" is "max-stack".
std::string plain_key(const std::string& key) {
  std::string plain = folded(shown_key(key));
  std::replace(plain.begin(), plain.end(), '_', '-');
  return plain;
}

std::string nearest_of(const std::vector<std::string>& names, const std::string& word) {
  const auto distance = [&](const std::string& name) {
    // A word such as "closure-size" is near the name that holds it.
    const bool is_part = word.size() > 3 && name.find(word) != std::string::npos;
    return std::pair(is_part ? 1 : edits_between(word, name), edits_between(word, name));
  };
  return *std::min_element(names.begin(), names.end(), [&](auto& a, auto& b) { return distance(a) < distance(b); });
}

class SettingsReader {
 public:
  SettingsReader(std::filesystem::path file, const std::vector<Command>& commands)
      : file_(std::move(file)), commands_(commands) {}

  void add(const TomlEntry& entry) {
    if (entry.kind == TomlEntry::Kind::table && entry.table.empty()) {
      command_named(entry.key, entry);
      return;
    }
    const Command* const table = entry.table.empty() ? nullptr : &command_named(entry.table, entry);
    const std::string key = plain_key(entry.key);
    require_allowed(key, entry);
    const std::vector<const Command*> takers = takers_of(key, table);
    if (takers.empty()) fail(entry, why_unknown(key, table));
    const auto [first, is_new] = lines_.emplace(std::pair(table, key), entry.line);
    if (!is_new) fail(entry, fmt::format("line {} sets it too; keep one", first->second));

    // So format = "github" at the top level is for the commands that have that format.
    const auto can_take = [&](const Command* command) { return is_among_choices(*option_for(*command, key), entry); };
    const bool some_can = std::any_of(takers.begin(), takers.end(), can_take);
    for (const Command* command : takers) {
      if (some_can && !can_take(command)) continue;
      SettingValue setting = checked(*command, key, entry);
      // TOML can put a command's table before a key of the top level, as in check.strict = true.
      if (table != nullptr || lines_.count({command, key}) == 0) settings_[command->name][key] = std::move(setting);
    }
  }

  std::map<std::string, CommandSettings> take() { return std::move(settings_); }

 private:
  std::string place_of(const TomlEntry& entry) const { return fmt::format("{}:{}", file_.string(), entry.line); }
  std::string subject_of(const TomlEntry& entry) const { return place_of(entry) + ": " + shown_key(entry.key); }
  [[noreturn]] void fail(const TomlEntry& entry, const std::string& cause) const {
    throw Error(subject_of(entry) + ": " + cause);
  }

  const Command* find_command(const std::string& name) const {
    const auto found = std::find_if(commands_.begin(), commands_.end(), [&](auto& one) { return one.name == name; });
    return found == commands_.end() ? nullptr : &*found;
  }

  const Command& command_named(const std::string& name, const TomlEntry& entry) const {
    const std::string plain = plain_key(name);
    if (const Command* command = find_command(plain)) return *command;
    std::vector<std::string> names;
    names.reserve(commands_.size());
    for (const Command& command : commands_) names.push_back(command.name);
    throw Error(fmt::format("{}: [{}]: no such command; {}", place_of(entry), shown_key(name),
                            takers_of(plain, nullptr).empty() ? "the nearest is [" + nearest_of(names, plain) + ']'
                                                              : "it is a key, so write " + plain + " = …"));
  }

  // In any table, so that no message sends the user to one where it is refused too.
  void require_allowed(const std::string& key, const TomlEntry& entry) const {
    const std::string_view why = why_refused(key, commands_);
    if (why.empty()) return;
    fail(entry, fmt::format("refused, since {}, and a pull request can edit this file; give --{} on the command line",
                            why, key));
  }

  // A null `table` is the top level. What is meant for reports, such as `output`, must not change a job or a build.
  static bool is_reached(const Command& command, const Command* table) {
    return table == nullptr ? !is_unattended(command) : table == &command;
  }

  std::vector<const Command*> takers_of(const std::string& key, const Command* table) const {
    std::vector<const Command*> takers;
    for (const Command& command : commands_) {
      if (is_reached(command, table) && option_for(command, key) != nullptr) takers.push_back(&command);
    }
    return takers;
  }

  // As "under [check] or [lint]". Empty if no command has the key.
  std::string home_of(const std::string& key) const {
    std::vector<std::string> tables;
    for (const Command& command : commands_) {
      if (option_for(command, key) != nullptr) tables.push_back('[' + command.name + ']');
    }
    if (tables.size() > 3) return "at the top level, above the first table";
    return tables.empty() ? "" : fmt::format("under {}", fmt::join(tables, " or "));
  }

  std::string why_unknown(const std::string& key, const Command* table) const {
    if (const std::string home = home_of(key); !home.empty()) {
      return (table == nullptr ? "not a key of the top level" : "not a key of [" + table->name + ']') +
             "; it belongs " + home;
    }
    if (find_command(key) != nullptr) return "a command; put its keys below one line of [" + key + ']';
    std::vector<std::string> keys;  // The table's own come first, and so win a tie.
    for (const Command& command : commands_) {
      for (const Option& option : command.options) {
        const std::string other = key_of(command, option);
        if (other.empty() || !why_refused(other, commands_).empty()) continue;
        keys.insert(is_reached(command, table) ? keys.begin() : keys.end(), other);
      }
    }
    const std::string nearest = nearest_of(keys, key);
    return "no such key; the nearest is " + nearest +
           (takers_of(nearest, table).empty() ? ", which belongs " + home_of(nearest) : "");
  }

  SettingValue checked(const Command& command, const std::string& key, const TomlEntry& entry) const {
    SettingValue setting{place_of(entry),
                         values_for(*option_for(command, key), key, entry, file_.parent_path(), subject_of(entry))};
    if (key != "output" || setting.values.front() == "-") return setting;
    require_writable(key, setting, file_.parent_path());
    if (command.name == "run" && setting.values.front().find('%') != std::string::npos) {
      fail(entry, "refused, since a pattern with % might lead outside this file's folder; give it as -o or KSTAT_DB");
    }
    return setting;
  }

  std::filesystem::path file_;
  const std::vector<Command>& commands_;
  std::map<std::pair<const Command*, std::string>, std::size_t> lines_;  // Of each table's keys.
  std::map<std::string, CommandSettings> settings_;
};

}  // namespace

std::map<std::string, CommandSettings> read_settings(const std::filesystem::path& file,
                                                     const std::vector<Command>& commands) {
  SettingsReader reader(file, commands);
  for (const TomlEntry& entry : read_toml(file)) reader.add(entry);
  return reader.take();
}

void require_writable(const std::string& key, const SettingValue& setting, const std::filesystem::path& folder) {
  for (const std::string& path : setting.values) {
    const std::string_view why = why_not_writable(path, folder);
    if (why.empty()) continue;
    throw Error(
        fmt::format("{}: {}: refused for writing, since {} {}, and a pull request can edit this file; give "
                    "--{} on the command line",
                    setting.place, key, path, why, key));
  }
}

}  // namespace kstat
