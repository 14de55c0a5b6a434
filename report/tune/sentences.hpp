// What kstat tune says of the header that it wrote.
#pragma once

#include "render/page.hpp"
#include "tune/settings.hpp"

namespace kstat {

// How many kernels go from which mechanism to which.
std::vector<std::string> moves_sentences(const std::vector<Effect>& effects);

std::string written_sentence(const std::string& header, const Tuning& tuning, bool replaces_other);

// What a `*` or a threshold leaves alone, and what it risks, where there are no kernels to name.
std::vector<std::string> sentences_without_input(const Tuning& tuning);

Page settings_page(const Side& side, const Settled& settled, const std::vector<Tunable>& kernels,
                   const std::string& header, bool replaces_other);

}  // namespace kstat
