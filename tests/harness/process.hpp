// Runs real programs, with no shell in between.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "support/file.hpp"

namespace kstat::test {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

struct Result {
  int status = -1;  // Stays so if a signal ended it.
  int signal = 0;
  std::string out;
  std::string err;
};

// `variables` are NAME=VALUE. The caller's own KSTAT_* and KOKKOS_* variables, and those of launchers, are left out.
class Child {
 public:
  explicit Child(const Words& command, const Words& variables = {}, const std::string& input = "");
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t pid() const { return pid_; }
  std::string out_so_far() const;
  std::string err_so_far() const;
  Result wait();

 private:
  File out_;
  File err_;
  pid_t pid_ = 0;
};

Result run(const Words& command, const Words& variables = {});

// Throws, with what the command printed, unless its status is 0.
Result must(const Words& command, const Words& variables = {});

// The command line of the kstat that was built with these tests.
Words kstat(const Words& arguments);

// Variables that load libkstat.so into any Kokkos, saving to `database`.
Words with_library(const std::string& database);

// Throws if `condition` is still false after a minute.
void wait_until(const std::function<bool()>& condition);

}  // namespace kstat::test
