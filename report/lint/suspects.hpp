// The members of a functor that may be no use on a GPU, with all that is known of each. The table of findings judges
// them.
#pragma once

#include <unordered_map>

#include "model/rows/rows.hpp"

namespace kstat {

enum class Held : std::uint8_t {
  this_pointer,
  reference,
  host_view,
  inner_host_view,
  unnamed_host_view,  // The kernel indexes one, and kstat cannot say which.
  host_container,
  raw_pointer,
  span,
  vtable_pointer,
  virtual_base_pointer  // The vtable pointer of a class with virtual bases.
};

// What the device code does with the bytes that matter. From `likely` on, the kernel fails if they lead to the host.
enum class Touch : std::uint8_t {
  no_device,
  unknown,
  never,
  emptied,  // The kernel reads nothing of its functor.
  perhaps,
  loaded,   // But nothing was seen to be read through them.
  likely,   // The device code leaves a doubt, but the source uses the member.
  read,     // The kernel reads or writes through them.
  dropped,  // The source uses the member, and nvcc left the kernel empty.
  aborts
};

struct Suspect {
  Held held;
  std::string path;
  std::string type;
  Touch touch = Touch::unknown;
  bool holds_code = false;                     // The host's, which no GPU runs even where it can read it.
  PointerKind pointed = PointerKind::unknown;  // In a run: `stack` or `host` at any launch, or else another kind.
  bool is_of_host_run = false;                 // Then an allocation may be the host's in a GPU build too.
  std::string pointee_holds = {};              // For a raw pointer: a host container in the object behind it.
};

// Where each kernel's words pointed, in all runs.
class PointerFacts {
 public:
  explicit PointerFacts(const Profile& profile);

  bool has(const KernelRow& row) const { return by_kernel_.count(row.id) != 0; }
  bool is_of_host_run(const KernelRow& row) const { return on_host_.count(row.id) != 0; }
  // Of the words at these offsets, the kind that is worst for a GPU. `unknown` if the kernel was not examined.
  PointerKind worst(const KernelRow& row, const std::vector<std::uint64_t>& offsets) const;

 private:
  std::unordered_map<Id, std::map<std::uint64_t, PointerKind>> by_kernel_;
  std::set<Id> on_host_;
};

struct Suspects {
  std::vector<Suspect> members;
  bool is_whole = true;  // False if debug info does not describe all of the functor.
};

Suspects suspects_of(const KernelRow& row, const PointerFacts& pointers);

}  // namespace kstat
