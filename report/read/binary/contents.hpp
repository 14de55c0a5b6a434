// The kernels of one ELF file.
#pragma once

#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"
#include "read/device/disassembler.hpp"

namespace kstat::binary {

struct FoundKernel {
  Id site_id = 0;
  Id likeness = 0;  // Identifies the kernel both in an object and in whatever is linked from it.
  Site site;        // Without its module.
  std::optional<Layout> layout;
  Id device_likeness = 0;  // The `likeness` of its device kernel. Zero if it has none.
  // A question such as `team_size_max` compiles a kernel that differs from the launched one only in its policy's
  // spelling or its reducer. This is the same for both, and zero for any policy but a team's.
  Id team_use = 0;
  std::vector<DeviceCode> device_code = {};
};

inline bool is_on_gpu(const Site& site) { return site.exec_space == "Cuda" || site.exec_space == "HIP"; }

// The tuning headers in one or more files. A file counts only if its header has an effect there.
struct Tunings {
  std::uint64_t hooked_files = 0;
  std::uint64_t split_kernels = 0;  // The host launches them by one mechanism, and the device code has another.
  std::map<std::string, std::uint64_t> files_by_header;  // A header is the text of its rules.
  std::map<std::string, RuleFate> fates;                 // By the rule's text.

  void add(const Tunings& other);
};

struct Contents {
  bool is_linked = false;
  bool is_dynamic = false;
  bool has_device_code = false;
  std::string build_id;
  std::vector<FoundKernel> kernels;
  std::vector<SourceFile> source_files;
  std::vector<Id> unhooked_functors;  // Of host code, which has no launch symbols to list them by.
  std::set<Id> left_out_kernels;      // The user's that Kokkos does not launch, where those are not wanted.
  std::optional<Version> unknown_kokkos;
  Tunings tunings;
  std::set<HostAccess> host_accesses;
  bool has_unread_host_code =
      false;  // It has GPU kernels, and lacks the symbols or debug info that `host_accesses` needs.
  std::vector<std::string> notices;
};

// What to find of the kernels that Kokkos does not launch.
struct ForeignKernels {
  bool are_wanted = false;
  bool wants_reads = false;
  // With this, AMD's disassembler runs only on the named architecture, or else on the newest.
  bool is_only_shown = false;
};

struct Input {
  std::string_view bytes;
  std::filesystem::path file;  // Empty for a member of an archive.
  bool wants_unhooked_sizes = true;
  device::Disassembler disassembler = device::disassembler_in_path();
  ForeignKernels foreign = {};
  std::string named_arch = {};
};

// Throws an Error with the cause alone, since the caller names the file.
Contents read_contents(const Input& input);

}  // namespace kstat::binary
