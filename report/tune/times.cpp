#include "tune/times.hpp"

#include <algorithm>
#include <numeric>

namespace kstat {
namespace {

constexpr double least_gain = 0.02;
constexpr double most_chance = 0.001;

// The Mann-Whitney test: of all orders of `a` and `b` runs, the share with at most `losses` pairs the wrong way round.
// Their numbers are the coefficients of a Gaussian binomial.
double chance_of(std::size_t losses, std::size_t a, std::size_t b) {
  std::vector<double> shares(losses + 1);
  shares[0] = 1;
  for (std::size_t i = 1; i <= a; ++i) {
    for (std::size_t k = losses; k >= b + i; --k) shares[k] -= shares[k - b - i];
    for (std::size_t k = i; k <= losses; ++k) shares[k] += shares[k - i];
    for (double& share : shares) share *= static_cast<double>(i) / static_cast<double>(b + i);
  }
  return std::accumulate(shares.begin(), shares.end(), 0.0);
}

}  // namespace

std::uint64_t median(Times times) {
  std::sort(times.begin(), times.end());
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

bool is_faster(const Times& times, const Times& than) {
  if (std::min(times.size(), than.size()) < fewest_runs) return false;
  if (static_cast<double>(median(times)) > (1 - least_gain) * static_cast<double>(median(than))) return false;
  std::size_t losses = 0;
  for (const std::uint64_t time : times) {
    for (const std::uint64_t other : than) losses += time >= other ? 1 : 0;
  }
  return losses == 0 || chance_of(losses, times.size(), than.size()) <= most_chance;
}

Mechanism choose_by_time(const Times& own, const std::map<Mechanism, Times>& others) {
  Mechanism best = Mechanism::unknown;
  for (const auto& [mechanism, times] : others) {
    if (is_faster(times, own) && (best == Mechanism::unknown || median(times) < median(others.at(best)))) {
      best = mechanism;
    }
  }
  return best;
}

}  // namespace kstat
