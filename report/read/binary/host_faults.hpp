// Follows the calls of a GPU build's host code, for device Views that it indexes and for kernels that call it.
#pragma once

#include <future>
#include <memory>

#include "read/binary/call_graph.hpp"
#include "read/binary/contents.hpp"

namespace kstat::binary {

class HostFaults {
 public:
  // It reads the calls on another thread, while the caller reads the device code.
  HostFaults(const ElfFile& elf, const Input& input);

  // After the kernels.
  void add_to(Contents& contents) &&;

 private:
  const ElfFile& elf_;
  const Input& input_;
  std::future<std::unique_ptr<CallGraph>> graph_;  // Null where there is nothing to follow.
};

}  // namespace kstat::binary
