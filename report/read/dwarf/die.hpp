// One entry of debug info.
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/host_faults.hpp"
#include "support/error.hpp"

namespace kstat::dwarf {

// Debug info that cannot be parsed, or that contradicts itself.
class Damage : public Error {
 public:
  using Error::Error;
};

// No real type or scope is nested so deeply. It ends the cycles of damaged debug info.
inline constexpr int deepest = 200;

// A cheap handle, which lives no longer than its file's Dwarf.
class Die {
 public:
  explicit Die(const Dwarf_Die& die) : die_(die) {}

  // Unique among all files, and rising within a unit.
  const void* key() const { return die_.addr; }
  int tag() const { return dwarf_tag(&die_); }
  bool is_class() const;
  std::string_view name() const;
  std::string_view linkage_name() const;  // Its own or its declaration's, or else its name.
  bool has(unsigned attribute) const { return dwarf_hasattr(&die_, attribute) != 0; }

  // Each is empty if the attribute is missing, or has another form.
  std::optional<std::uint64_t> number(unsigned attribute) const;
  std::optional<Die> reference(unsigned attribute) const;
  std::string_view bytes(unsigned attribute) const;
  // The operand of an expression that is one such operation. DW_OP_addr also stands for its indexed forms.
  std::optional<std::uint64_t> operand(unsigned attribute, unsigned operation) const;

  // Empty for void. It follows a stub to its type unit.
  std::optional<Die> type() const;
  // The start and the end of each stretch of its code.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> code_ranges() const;
  bool holds_code_at(std::uint64_t address) const { return dwarf_haspc(&die_, address) > 0; }
  Die unit() const;
  std::uint64_t address_size() const;
  // The source file that declares it, or nothing.
  std::string file() const { return file_named_by(number(DW_AT_decl_file)); }
  // Of an inlined function: where it is called.
  SourceLine call_line() const { return {file_named_by(number(DW_AT_call_file)), number(DW_AT_call_line)}; }
  // These two are of a unit.
  SourceLine line_at(std::uint64_t address) const;
  std::vector<std::string> source_files() const;

  // Its children. Both throw Damage.
  class Iterator;
  Iterator begin() const;
  static std::nullopt_t end() { return std::nullopt; }

 private:
  std::string file_named_by(std::optional<std::uint64_t> index) const;

  mutable Dwarf_Die die_;  // libdw caches in it.
};

class Die::Iterator {
 public:
  explicit Iterator(Dwarf_Die& parent) { took(dwarf_child(&parent, &child_)); }

  Die operator*() const { return Die(child_); }
  void operator++() { took(dwarf_siblingof(&child_, &child_)); }
  bool operator!=(std::nullopt_t /*end*/) const { return has_child_; }

 private:
  void took(int status) {
    if (status < 0) throw Damage(dwarf_errmsg(-1));
    has_child_ = status == 0;
  }

  Dwarf_Die child_{};
  bool has_child_ = false;
};

inline Die::Iterator Die::begin() const { return Iterator(die_); }

}  // namespace kstat::dwarf
