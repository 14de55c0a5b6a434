#include "harness/manual.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include "harness/files.hpp"

namespace kstat::test {
namespace {

using Lines = std::vector<std::string>;

constexpr char separator = '\x1e';

bool is_unit(const std::string& word) {
  constexpr std::array units{"ns", "µs", "ms", "s"};
  return std::find(units.begin(), units.end(), word.substr(0, word.find_first_of(",.;)"))) != units.end();
}

Words steady_words(const std::string& line) {
  Words words;
  std::istringstream stream(line);
  for (std::string word; stream >> word;) {
    if (is_unit(word) && !words.empty() && words.back().find_first_not_of("(+-0123456789.,") == std::string::npos) {
      words.back() = "<time>";
    } else {
      words.push_back(word.size() == 16 && word.find_first_not_of("0123456789abcdef") == std::string::npos ? "<id>"
                                                                                                           : word);
    }
  }
  return words;
}

bool matches(const Lines& printed, std::size_t at, const Lines& shown, std::size_t next) {
  if (next == shown.size()) return at == printed.size();
  const bool has_more = at < printed.size();
  if (steady_words(shown[next]) == Words{"..."}) {
    return matches(printed, at, shown, next + 1) || (has_more && matches(printed, at + 1, shown, next));
  }
  return has_more && steady_words(printed[at]) == steady_words(shown[next]) &&
         matches(printed, at + 1, shown, next + 1);
}

// Each command's output is followed by its status, between separators. The next command still sees that status.
std::string script_of(const std::vector<Example>& examples) {
  std::string script = "exec 2>&1\n";
  for (const Example& example : examples) {
    script += example.command + "\nlast_status=$?; printf '\\036%d\\036' $last_status; (exit $last_status)\n";
  }
  return script;
}

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace

std::vector<Example> examples_in(std::string_view markdown, Needs needs) {
  std::vector<Example> examples;
  bool in_block = false;
  bool is_wanted = false;
  bool in_example = false;
  std::size_t number = 0;
  for (const std::string& line : lines_of(markdown)) {
    ++number;
    if (line.rfind("```", 0) == 0) {
      in_block = !in_block;
      is_wanted = (line == "```console nvcc") == (needs == Needs::nvcc);
      in_example = false;
    } else if (in_example && examples.back().command.back() == '\\') {
      examples.back().command += '\n' + line;
    } else if (in_block && is_wanted && line.size() > 2 && line.rfind("$ ", 0) == 0) {
      examples.push_back({number, line.substr(2), {}});
      in_example = true;
    } else if (in_example) {
      examples.back().output.push_back(line);
    }
  }
  return examples;
}

bool is_shown_as(const Lines& printed, const Lines& shown) { return matches(printed, 0, shown, 0); }

std::string differences(const std::vector<Example>& examples) {
  if (examples.empty()) throw std::runtime_error("the page has no examples");
  // Debian's own Python is the one with its pandas.
  const Words path{"PATH=" + build_path("bin") + ':' + build_path("examples/bin") + ":/usr/bin"};
  const Words results = split(run({"bash", "-c", script_of(examples)}, path).out, separator);
  std::string found;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::string where = "line " + std::to_string(examples[i].line) + ": $ " + examples[i].command + '\n';
    if (2 * i + 1 >= results.size()) return found.append(where).append("ended the shell:\n").append(results.back());
    const std::string& printed = results[2 * i];
    const std::string& status = results[2 * i + 1];
    if (status != "0" && (i + 1 == examples.size() || examples[i + 1].command != "echo $?")) {
      found.append(where).append("gave status ").append(status).append(":\n").append(printed);
    } else if (!is_shown_as(lines_of(printed), examples[i].output)) {
      found.append(where).append("printed:\n").append(printed).append("not:\n").append(joined(examples[i].output));
    }
  }
  return found;
}

}  // namespace kstat::test
