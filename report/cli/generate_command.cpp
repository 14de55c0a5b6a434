// The man page and the shells' completions, made from the same commands as --help.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "frontend/destination.hpp"
#include "frontend/installation.hpp"
#include "model/gaps/topics.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using Commands = std::vector<Command>;

std::vector<std::string> names_of(const Option& option) { return list_of(option.names, ','); }
std::string joined(const std::vector<std::string>& words, const char* separator) {
  return fmt::to_string(fmt::join(words, separator));
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '-' ? "\\-" : (c == '\\' ? "\\e" : (c == '\'' ? "\\(aq" : std::string(1, c)));
  return escaped + '\n';
}

std::string man_gaps() {
  std::string section = ".SH GAPS\n" + roff(about_gaps);
  for (const auto& [title, scope, kinds] : gap_topics()) {
    section += ".SS " + roff(title) + roff(scope);
    for (const GapKind* kind : kinds) section += ".TP\n.B " + roff(gap_title(*kind)) + roff(gap_description(*kind));
  }
  return section;
}

std::string gaps_text(const Commands& /*commands*/) {
  std::string text;
  const auto add = [&](std::string_view paragraph, std::size_t indent) {
    for (const std::string& line : render::wrapped(std::string(indent, ' ').append(paragraph), indent, {.width = 80}))
      text += line + '\n';
  };
  add(about_gaps, 0);
  for (const auto& [title, scope, kinds] : gap_topics()) {
    text += fmt::format("\n{}\n", title);
    add(scope, 2);
    for (const GapKind* kind : kinds) {
      text += "\n  " + gap_title(*kind) + '\n';
      add(gap_description(*kind), 4);
    }
  }
  return text;
}

std::string man_page(const Commands& commands) {
  std::string page =
      fmt::format(".TH KSTAT 1 \"\" \"kstat {}\"\n.nh\n.ad l\n.SH NAME\nkstat \\- {}\n", version(), program_summary);
  page += ".SH SYNOPSIS\n.B kstat\nCOMMAND [OPTIONS] ARGUMENTS\n.SH COMMANDS\n";
  for (const Command& command : commands) {
    std::string usage = "kstat " + command.name;
    for (const Option& option : command.options) usage += is_positional(option) ? ' ' + option.names : "";
    page += ".SS " + roff(usage) + roff(command.summary + '.');
    for (const Option& option : command.options) {
      const std::string value = option.choices.empty() ? option.value_name : joined(option.choices, "|");
      page += ".TP\n.B " + roff(joined(names_of(option), ", ") + (value.empty() ? "" : ' ' + value)) +
              roff(option.help + '.');
    }
    page += ".PP\nExamples:\n.RS\n.nf\n";
    for (const std::string& example : command.examples) page += roff(example);
    page += ".fi\n.RE\n";
  }
  page += man_gaps();
  page += ".SH FILES\n.TP\n.B kstat.toml\n" +
          roff(
              "A project's settings: the nearest such file, from the working folder up to the repository's root. It "
              "has inputs, baseline, and long options under a table for their command. The command line wins.");
  return page + ".SH EXIT STATUS\n" +
         roff("0 done; 1 a check failed, or doctor found a problem; 2 bad usage or input.") + ".SH SEE ALSO\n" +
         roff("The manual in share/doc/kstat, below kstat's prefix, which has the KSTAT_ variables too.");
}

std::string bash(const Commands& commands) {
  std::vector<std::string> names{"--help", "--version"};
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options{"--help"};
    std::string positional;
    for (const Option& option : command.options) {
      const std::string choices = joined(option.choices, " ");
      if (is_positional(option)) {
        positional += choices;
        continue;
      }
      for (const std::string& name : names_of(option)) options.push_back(name);
      if (!choices.empty()) cases += fmt::format("  {}:{}:*) words='{}' ;;\n", command.name, option.names, choices);
    }
    cases += fmt::format("  {}:*:-*) words='{}' ;;\n", command.name, joined(options, " "));
    if (!positional.empty()) cases += fmt::format("  {}:*) words='{}' ;;\n", command.name, positional);
  }
  return fmt::format(R"(_kstat() {{
  local words=
  case ${{COMP_WORDS[1]}}:$3:$2 in
{}  esac
  ((COMP_CWORD > 1)) || words='{}'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _kstat kstat
)",
                     cases, joined(names, " "));
}

std::string zsh(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += ' ' + shell_quoted(command.name + ':' + command.summary);
    cases += "  " + command.name + ") _arguments";
    std::string rest = "_files";
    for (const Option& option : command.options) {
      const std::string action = option.choices.empty() ? "_files" : '(' + joined(option.choices, " ") + ')';
      if (is_positional(option)) rest = action;
      for (const std::string& name : is_positional(option) ? std::vector<std::string>() : names_of(option)) {
        cases += ' ' + shell_quoted(name + '[' + option.help + ']' + (option.value_name.empty() ? "" : ": :" + action));
      }
    }
    cases += ' ' + shell_quoted("*: :" + rest) + " ;;\n";
  }
  return fmt::format(R"(#compdef kstat
if ((CURRENT == 2)); then
  local -a names=({} )
  _describe command names
else
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
fi
)",
                     names, cases);
}

std::string fish(const Commands& commands) {
  std::string text;
  for (const Command& command : commands) {
    text += fmt::format("complete -c kstat -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                        shell_quoted(command.summary));
    for (const Option& option : command.options) {
      if (is_positional(option) && option.choices.empty()) continue;
      text += fmt::format("complete -c kstat -n '__fish_seen_subcommand_from {}' -d {}", command.name,
                          shell_quoted(option.help));
      for (const std::string& name : names_of(option)) {
        if (!is_positional(option)) text += name[1] == '-' ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      text += option.value_name.empty() ? "" : " -r";
      text += option.choices.empty() ? "\n" : " -f -a '" + joined(option.choices, " ") + "'\n";
    }
  }
  return text;
}

}  // namespace

Command generate_command() {
  const auto words = std::make_shared<std::pair<std::string, std::string>>();
  return {"generate",
          "Write the man page, the list of gaps, or a shell's completions",
          {"source <(kstat generate bash)", "kstat generate man | man -l -", "kstat generate gaps"},
          {{"WHAT",
            "",
            "gaps lists what kstat may not see. An installed kstat has the others below share/",
            &words->first,
            {"man", "gaps", "bash", "zsh", "fish"}},
           {"-o,--output", "FILE", "Write to this file", &words->second}},
          [=] {
            const std::map<std::string, std::string (*)(const Commands&)> makers{
                {"man", man_page}, {"gaps", gaps_text}, {"bash", bash}, {"zsh", zsh}, {"fish", fish}};
            Destination destination(words->second);
            SettingsChoice unused;
            destination.stream() << makers.at(words->first)(all_commands(unused));
            destination.close();
            return exit_done;
          }};
}

}  // namespace kstat
