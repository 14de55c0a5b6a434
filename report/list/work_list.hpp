// What to work on first, in words.
#pragma once

#include "frontend/next_commands.hpp"
#include "list/pieces.hpp"

namespace kstat {

struct WorkItem {
  std::string name;
  std::vector<std::string> figures;  // Those that are known of its line, its number of kernels and their time.
  std::vector<std::string> reasons;
  std::string remedy;                  // A terminal leaves this to the next command.
  std::string next;                    // As NextCommands gives it.
  std::vector<const KernelRow*> rows;  // The one that the reasons describe is first.
};

struct WorkList {
  std::string heading;  // With the rule of the ranking.
  std::vector<WorkItem> items;
  std::vector<WorkItem> runners_up;
};

// `rows` are those that the priorities are of.
WorkList work_list(const Priorities& priorities, const std::vector<KernelRow>& rows, NextCommands& next);

// The heading, and then each item with its reasons and its next command. Empty if there is no item.
std::vector<std::string> work_lines(const WorkList& work);

}  // namespace kstat
