#include "model/names/spelling.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {

std::string plain_name(std::string_view symbol) {
  if (starts_with(symbol, "__nv_static_")) symbol.remove_prefix(std::min(symbol.find("__Z") + 1, symbol.size()));
  return std::string(symbol.substr(0, symbol.find('.')));
}

// As `_INTERNAL_dfff8076_7_flux_cu_6840010b`.
std::string_view file_in_scope(std::string_view symbol) {
  for (const std::string_view scope : {"_INTERNAL_", "_GLOBAL__N__"}) {
    const std::size_t at = symbol.find(scope);
    const std::size_t hash_end = at != npos ? symbol.find('_', at + scope.size()) : npos;
    if (hash_end == npos) continue;
    const std::size_t start = std::min(end_of_digits(symbol, hash_end + 1) + 1, symbol.size());
    return symbol.substr(start, leading_number(symbol.substr(hash_end + 1)));
  }
  return {};
}

}  // namespace kstat
