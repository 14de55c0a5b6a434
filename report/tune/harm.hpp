// Whether another mechanism could break a kernel. docs/tuning.md has the reasons.
#pragma once

#include "tune/tunable.hpp"

namespace kstat {

// A kernel's device code on every architecture, for each mechanism that it was built with.
using CodeUnder = std::map<Mechanism, std::vector<DeviceCode>>;

// By trial builds. `wanted` is not Kokkos's own choice.
Harm harm_in_trials(const Tunable& kernel, const CodeUnder& code, Mechanism wanted);

// By its trial builds if it has had any, and else by the one build that it is from.
Harm harm_of(const Tunable& kernel, Mechanism wanted);

// A few words for a table, and the whole reason with its remedy.
std::string_view label_of(Harm harm);
std::string_view reason_of(Harm harm);

// What a program can no longer do after the move. No build shows whether it does that.
struct Hazards {
  bool stream_capture = false;
  bool host_threads = false;

  bool any() const { return stream_capture || host_threads; }
};

Hazards hazards_of(const Tunable& kernel, Mechanism wanted);

// Only such a move is open to the search.
bool moves_without_hazard(const Tunable& kernel, Mechanism wanted);

}  // namespace kstat
