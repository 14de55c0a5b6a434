// Profiles of GPU builds, with chosen device code.
#pragma once

#include "harness/profiles.hpp"

namespace kstat::test {

// It has no stack and no slow operation, and is in one compiled file.
inline DeviceCode plain_code(const std::string& arch = "sm_90", std::uint64_t bytes = 100) {
  DeviceCode code;
  code.arch = arch;
  code.registers = 32;
  code.stack_bytes = code.shared_bytes = 0;
  code.spills = false;
  code.warps = code.most_warps = 64;
  code.code_bytes = bytes;
  code.counts = CodeCounts{};
  code.copies = 1;
  code.shares = {{"app.cpp", bytes}};
  return code;
}

inline DeviceCode with_stack(std::uint64_t bytes, bool spills = false, DeviceCode code = plain_code()) {
  code.stack_bytes = bytes;
  code.spills = spills;
  return code;
}

inline DeviceCode with_count(std::uint32_t CodeCounts::*count, std::uint32_t value, DeviceCode code = plain_code()) {
  code.counts.value().*count = value;
  return code;
}

// A CUDA build of Kokkos 4.5.1, in which constant memory begins at 512 bytes.
class GpuSample : public Sample {
 public:
  using Sample::Sample;

  // With no launches it is a scan's kernel.
  GpuSample& kernel(const std::string& type, std::vector<DeviceCode> code, std::uint64_t launches = 0,
                    std::uint64_t closure_size = 96, const std::string& label = "") {
    Site site = host_site(closure_size - 32, type);
    site.backend = Backend::cuda;
    site.exec_space = "Cuda";
    site.closure_size = closure_size;
    site.mechanism = closure_size < 512 ? Mechanism::argument : Mechanism::constant;
    return add(site, std::move(code), launches, label);
  }

  // A `__global__` function, whose arguments have 24 bytes.
  GpuSample& foreign(const std::string& name, std::vector<DeviceCode> code) {
    Site site;
    site.source = Source::symbol;
    site.functor_type = name;
    site.backend = Backend::cuda;
    site.exec_space = "Cuda";
    site.functor_size = site.closure_size = 24;
    site.mechanism = Mechanism::argument;
    site.linkage.route = Route::foreign;
    run().kokkos_version = std::nullopt;
    return add(site, std::move(code), 0, "");
  }

 private:
  GpuSample& add(const Site& site, std::vector<DeviceCode> code, std::uint64_t launches, const std::string& label) {
    launch(label, site, launches);
    Kernel& added = profile.kernels.at(run().counts.back().kernel);
    profile.device_code[added.site.value()] = std::move(code);
    if (launches == 0) {
      run().ending = Ending::scanned;
      run().counts.back().total_ns = std::nullopt;
      added.label = std::nullopt;
    }
    return *this;
  }
};

}  // namespace kstat::test
