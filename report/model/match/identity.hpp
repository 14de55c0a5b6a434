// The facts by which a kernel is recognised in another build.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/match/written_types.hpp"

namespace kstat {

struct Identity {
  // Each is a hash, and zero where the kernel does not have it. None depends on a line or on a lambda's number.
  struct Keys {
    Id build_and_site = 0;
    Id symbol = 0;  // Of a kernel outside Kokkos. Unlike its type, this tells overloads apart.
    Id label_and_function = 0;
    Id label = 0;                        // Only one that the author wrote.
    Id lineless_label_and_function = 0;  // Only if the label has a line number.
    Id type_and_file = 0;
    Id type = 0;     // In full, with the work tag, the pattern, the policy, the hint and the launch bounds.
    Id written = 0;  // The same, as the compiler spelled it. It is all that a stripped file or format 1 has.
    // Of the functor that the author wrote, and so also for a build for another backend, or behind another helper.
    Id signature = 0;  // With the parameters of a lambda and its function.
    Id function = 0;
    Id written_function = 0;
    Id any_layout = 0;
    Id members = 0;  // Their names, types and sizes, whatever the functor is called.
    Id source_file = 0;
    Id figures = 0;    // Its sizes, mechanism and resources, and no name at all.
    Id outline = 0;    // Without template arguments.
    Id bare_name = 0;  // Also without scopes. For a lambda, that of its function.
  };

  const KernelRow* row = nullptr;
  Keys keys;
  bool is_lambda = false;
  bool is_local = false;  // Another file may have another class of its name.
  bool has_linker_type = false;
  Id call = 0;                // A lambda's parameters.
  std::vector<Id> arguments;  // The template arguments of the functor, its scopes and its work tag, in order.

  // Of the functor that the author wrote, as sorted hashes. Empty if they are not known.
  std::vector<std::uint64_t> member_names;
  std::vector<std::uint64_t> sized_members;

  std::optional<std::uint64_t> line;
  SourceOrder order;
};

// `label` stands for the row's own, if it has one.
Identity identity_of(const KernelRow& row, std::string_view label);

// From no more than a lock holds of it.
Identity locked_identity_of(const KernelRow& row);

}  // namespace kstat
