#include "script.hpp"

#include <cstdio>
#include <cstdlib>

namespace driver {
namespace {

std::vector<Statement> parse_block(const std::string& script, std::size_t& position) {
  std::vector<Statement> block(1);
  while (position < script.size()) {
    const std::size_t end = std::min(script.find_first_of(" \n;{}", position), script.size());
    if (end > position) block.back().words.push_back(script.substr(position, end - position));
    position = end + 1;
    if (script[end] == '}') break;
    if (script[end] == '{') block.back().block = parse_block(script, position);
    if (script[end] == ';') block.emplace_back();
  }
  return block;
}

// Never destroyed, since a script may go on at exit.
const Commands& commands() {
  static const Commands* const all = [] {
    auto* const merged = new Commands(event_commands());
    merged->merge(system_commands());
    return merged;
  }();
  return *all;
}

}  // namespace

std::string Call::word(std::size_t index) const {
  const std::string& written = statement.words.at(index + 1);
  if (written.find('#') == std::string::npos && written.find('%') == std::string::npos) return written;
  std::string text;
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (written[i] == '#') {
      text += std::to_string(round);
    } else if (written[i] == '%') {
      text += static_cast<char>(std::stoi(written.substr(i + 1, 2), nullptr, 16));
      i += 2;
    } else {
      text += written[i];
    }
  }
  return text;
}

void Call::run_block() const { run(statement.block, round); }

std::vector<Statement> parse(const std::string& script) {
  std::size_t position = 0;
  return parse_block(script, position);
}

void run(const std::vector<Statement>& block, std::uint64_t round) {
  for (const Statement& statement : block) {
    if (!statement.words.empty()) commands().at(statement.words.front())({statement, round});
  }
}

void require(bool condition, const std::string& what) {
  if (condition) return;
  std::fprintf(stderr, "driver: failed: %s\n", what.c_str());
  std::_Exit(99);
}

}  // namespace driver
