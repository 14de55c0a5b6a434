// Keeps the examples of a Markdown page true. In a fenced block, a line that starts with `$ ` is a command, which goes
// on after a final backslash. The lines up to the next command are what it prints, on stdout and stderr together.
#pragma once

#include <string_view>

#include "harness/process.hpp"

namespace kstat::test {

struct Example {
  std::size_t line = 0;  // Of the command, from 1.
  std::string command;
  std::vector<std::string> output;
};

// A block that opens with "```console nvcc" needs that compiler.
enum class Needs { nothing, nvcc };

std::vector<Example> examples_in(std::string_view markdown, Needs needs = Needs::nothing);

// Times, IDs of 16 hex digits and the width of spaces may differ. A line of `...` stands for any number of lines.
bool is_shown_as(const std::vector<std::string>& printed, const std::vector<std::string>& shown);

// Runs the examples in one bash, in the current folder, with this build's kstat and examples in PATH. Returns what
// differs from the page, or nothing. A command may fail only if the next one is `echo $?`. Throws if there are no
// examples.
std::string differences(const std::vector<Example>& examples);

}  // namespace kstat::test
