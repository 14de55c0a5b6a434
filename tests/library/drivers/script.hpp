// The driver's language. A statement is a command, its words and perhaps a block, and ends at a semicolon:
//
//   init; repeat 3 { push step; launch label_# 24; pop }; finalize
//
// In a word, `#` is the number of the innermost repeat's round, and %HH is a byte.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace driver {

struct Statement {
  std::vector<std::string> words;
  std::vector<Statement> block;
};

// A statement as it runs. Its words count from 0, after the command.
struct Call {
  const Statement& statement;
  std::uint64_t round;

  bool has(std::size_t index) const { return index + 1 < statement.words.size(); }
  std::string word(std::size_t index) const;
  std::uint64_t number(std::size_t index) const { return std::stoull(word(index)); }
  void run_block() const;
};

using Commands = std::map<std::string, std::function<void(const Call&)>>;

// What Kokkos and the hook would send to the tool.
Commands event_commands();
// What a program may do besides, and what may befall it.
Commands system_commands();

std::vector<Statement> parse(const std::string& script);
void run(const std::vector<Statement>& block, std::uint64_t round);

// Ends the driver with status 99 unless `condition` holds.
void require(bool condition, const std::string& what);

}  // namespace driver
