#include "lint/options.hpp"

#include "lint/exception_file.hpp"

namespace kstat {

LintOptions lint_options(const Presentation& how) {
  LintOptions options{.gpu_reads_host_memory = how.unified_memory};
  for (const std::string& path : how.exceptions) {
    for (Exception& line : load::read_exceptions(path)) options.exceptions.push_back(std::move(line));
  }
  return options;
}

}  // namespace kstat
