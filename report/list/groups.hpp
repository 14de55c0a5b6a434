// Kernels summed by their size, their mechanism or the region that they were launched in.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

enum class Grouping : std::uint8_t { kernel, size, mechanism, region, rank, code_template, file, arch };

template <>
struct WordsOf<Grouping> {
  static constexpr std::array all{"kernel", "size", "mechanism", "region", "rank", "template", "file", "arch"};
};

// These sum the bytes of machine code: see code_groups.hpp.
inline bool groups_code(Grouping by) { return by >= Grouping::code_template; }

struct Group {
  std::uint64_t kernels = 0;
  Totals totals;
  Totals affected;  // The part of `totals` whose kernels are affected.

  void add(const KernelRow& row, const Totals& more);
};

struct SizeGroup : Group {
  std::optional<std::uint64_t> functor_size;
};

struct MechanismGroup : Group {
  Mechanism mechanism = Mechanism::unknown;
  Evidence evidence = Evidence::none;
};

// The launches directly inside one region, over all runs. Those outside any region have the kind `unknown`.
struct RegionGroup : Group {
  RegionKind kind = RegionKind::unknown;
  std::string_view name;
  std::size_t depth = 0;
  const RegionGroup* parent = nullptr;
  Totals own;  // How often the region was entered, and the time inside it.
  bool left_open = false;
  // With all that is nested in it. A kind is empty if some run would not have counted it, and for a section.
  Totals inclusive;
  std::map<OperationKind, std::uint64_t> operations;

  std::optional<std::uint64_t> count_of(OperationKind operation) const;
  // The names from the outermost region to this one, joined by " / ". Of more than 32, only the innermost are given.
  std::string path() const;
};

// The largest first.
std::vector<SizeGroup> by_size(const std::vector<KernelRow>& rows);

// From argument to global, then the rest.
std::vector<MechanismGroup> by_mechanism(const std::vector<KernelRow>& rows);

// Each region is followed by those inside it, the longest first. Only the launches of `rows` count.
std::vector<RegionGroup> by_region(const Profile& profile, const std::vector<KernelRow>& rows);

}  // namespace kstat
