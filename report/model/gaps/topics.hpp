// The kinds of gap as a reference, for the man page and `kstat generate gaps`.
#pragma once

#include "model/gaps/gap.hpp"

namespace kstat {

inline constexpr std::string_view about_gaps =
    "A gap is something that kstat could not see. Every command sums up its gaps after \"Not checked:\", and "
    "--all-gaps gives each with its cause and its remedy. report says \"Nothing to tune\" only if there is no gap. "
    "check and lint fail on the serious ones with --strict. With --format csv, those lines go to stderr. JSON lists "
    "the gaps as unchecked, with their fault, severity, message and remedy; lint calls the first rule. Kokkos's own "
    "kernels count in no gap. A host build does not show graph nodes or count_and_fill_crs at all, so check a GPU "
    "build for those.";

struct GapTopic {
  std::string_view title;
  std::string_view scope;  // Which commands have these.
  std::vector<const GapKind*> kinds;
};

const std::vector<GapTopic>& gap_topics();

// As "unhooked (fails --strict)".
std::string gap_title(const GapKind& kind);

// Its meaning, and then its remedy.
std::string gap_description(const GapKind& kind);

}  // namespace kstat
