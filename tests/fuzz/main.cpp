// libFuzzer's entry point, for the parser that KSTAT_PARSER names.
#include "fuzzing/parsers.hpp"
#include "support/process.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const kstat::test::Parser parse = kstat::test::parsers().at(std::string(kstat::environment("KSTAT_PARSER")));
  parse({bytes, size});
  return 0;
}
