// Each receiver stands in a profiler's place, and writes what it hears to heard.txt in one form:
// `push NAME`, `with KEY=VALUE`, `pop`, `start NAME`, `stop NAME` and `mark TEXT`.
#pragma once

#include <cstdio>
#include <string>

inline void heard(const std::string& line) {
  static std::FILE* const file = std::fopen("heard.txt", "w");
  std::fprintf(file, "%s\n", line.c_str());
  std::fflush(file);
}
