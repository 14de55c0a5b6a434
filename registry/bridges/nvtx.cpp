// NVIDIA's NVTX 3, which Nsight Systems reads.
#include <nvtx3/nvToolsExt.h>

#include <array>
#include <cstring>
#include <new>

#include "bridges/bridge.hpp"

namespace kstat::bridges {
namespace {

nvtxEventAttributes_t no_attributes() {
  nvtxEventAttributes_t attributes{};
  attributes.version = NVTX_VERSION;
  attributes.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  return attributes;
}

class Nvtx final : public Bridge {
 public:
  void* prepare(const Subject& subject) noexcept override {
    nvtxEventAttributes_t attributes = no_attributes();
    attributes.category = category(*subject.mechanism != 0 ? subject.mechanism : subject.kind);
    attributes.colorType = NVTX_COLOR_ARGB;
    attributes.color = 0xFF000000 | subject.colour;
    attributes.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    attributes.message.registered = nvtxDomainRegisterStringA(domain_, subject.name);
    set_payload(attributes, subject.closure_size);
    return new (std::nothrow) nvtxEventAttributes_t(attributes);
  }

  Token push(const Range& range) noexcept override {
    if (range.handle == nullptr) return 0;
    nvtxEventAttributes_t attributes = *static_cast<nvtxEventAttributes_t*>(range.handle);
    if (*range.subject.kind == 'd') set_payload(attributes, range.amount);
    nvtxDomainRangePushEx(domain_, &attributes);
    return 1;
  }
  void pop(const Range& /*range*/, Token /*token*/) noexcept override { nvtxDomainRangePop(domain_); }

  // A profiler may give a range the ID zero.
  Token start(const Range& range) noexcept override {
    return range.handle != nullptr ? ~nvtxDomainRangeStartEx(domain_, static_cast<nvtxEventAttributes_t*>(range.handle))
                                   : 0;
  }
  void stop(const Range& /*range*/, Token token) noexcept override { nvtxDomainRangeEnd(domain_, ~token); }

  void mark(const char* text) noexcept override {
    nvtxEventAttributes_t attributes = no_attributes();
    attributes.messageType = NVTX_MESSAGE_TYPE_ASCII;
    attributes.message.ascii = text;
    nvtxDomainMarkEx(domain_, &attributes);
  }

 private:
  static void set_payload(nvtxEventAttributes_t& attributes, std::uint64_t bytes) {
    if (bytes == 0) return;
    attributes.payloadType = NVTX_PAYLOAD_TYPE_UNSIGNED_INT64;
    attributes.payload.ullValue = bytes;
  }

  std::uint32_t category(const char* name) {
    for (std::uint32_t i = 0; i < categories_.size(); ++i) {
      if (categories_[i] == nullptr) nvtxDomainNameCategoryA(domain_, i + 1, categories_[i] = name);
      if (std::strcmp(categories_[i], name) == 0) return i + 1;
    }
    return 0;
  }

  nvtxDomainHandle_t domain_ = nvtxDomainCreateA("Kokkos");
  std::array<const char*, 32> categories_{};
};

}  // namespace
}  // namespace kstat::bridges

kstat::bridges::Bridge* kstat_make_bridge(kstat::bridges::Options* /*options*/) {
  static kstat::bridges::Nvtx bridge;
  return &bridge;
}
