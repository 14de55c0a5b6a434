// What kstat tune says after a search.
#pragma once

#include "render/page.hpp"
#include "tune/search.hpp"

namespace kstat {

struct SearchResult {
  const Side& side;  // The first build.
  std::string header;
  std::vector<Searched> kernels = {};
  Tuning tuning = {};
  std::uint64_t runs = 0;  // Of each build. Zero for a search with no GPU.
  Times untuned_runs = {};
  Times tuned_runs = {};
  bool replaces_other = false;
  std::uint64_t differing_files = 0;
};

Page search_page(const SearchResult& result);

}  // namespace kstat
