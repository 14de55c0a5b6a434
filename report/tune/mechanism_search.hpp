// kstat tune --build: builds under each mechanism, chooses, and builds the result.
#pragma once

#include <functional>

#include "frontend/inputs.hpp"
#include "render/page.hpp"
#include "tune/settings.hpp"

namespace kstat {

struct SearchRequest {
  Inputs inputs;
  std::string header;
  std::string build;
  std::string run;  // Empty for a search with no GPU.
  std::uint64_t runs;
  // For --set and --threshold, which make the choices. The trial builds then only show which of them are safe.
  std::function<Settled(const Side&, const std::vector<Tunable>&)> settle = nullptr;
};

struct SearchReport {
  Page page;
  Gaps gaps;
};

// Throws an Error or Interrupted, with the earlier header back in place.
SearchReport search_mechanisms(const SearchRequest& request);

}  // namespace kstat
