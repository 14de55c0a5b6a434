// An injection library for NVTX_INJECTION64_PATH.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <deque>
#include <map>

#include "log.hpp"

namespace {

using Attributes = const nvtxEventAttributes_t*;

std::deque<std::string> strings;
std::deque<std::string> ranges;
std::map<std::uint32_t, std::string> categories;

std::string message_of(Attributes event) {
  if (event->messageType == NVTX_MESSAGE_TYPE_ASCII) return event->message.ascii;
  return *reinterpret_cast<const std::string*>(event->message.registered);
}

void* create_domain(const char* name) {
  heard(std::string("domain ") + name);
  return &strings;
}
void* register_string(void* /*domain*/, const char* text) { return &strings.emplace_back(text); }
void name_category(void* /*domain*/, std::uint32_t category, const char* name) { categories[category] = name; }

int push(void* /*domain*/, Attributes event) {
  heard("push " + message_of(event));
  if (event->messageType != NVTX_MESSAGE_TYPE_REGISTERED) heard("not registered");
  if (event->payloadType == NVTX_PAYLOAD_TYPE_UNSIGNED_INT64)
    heard("with payload=" + std::to_string(event->payload.ullValue));
  heard("with category=" + categories[event->category]);
  heard("with colour=" + std::to_string(event->color & 0xFFFFFFU));
  return 0;
}
int pop(void* /*domain*/) { return heard("pop"), 0; }

nvtxRangeId_t start(void* /*domain*/, Attributes event) {
  heard("start " + ranges.emplace_back(message_of(event)));
  return ranges.size() - 1;
}
void stop(void* /*domain*/, nvtxRangeId_t id) { heard("stop " + ranges.at(id)); }
void mark(void* /*domain*/, Attributes event) { heard("mark " + message_of(event)); }

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table) {
  NvtxFunctionTable table = nullptr;
  unsigned size = 0;
  static_cast<const NvtxExportTableCallbacks*>(get_table(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size);
  const auto set = [&](int id, auto* function) { *table[id] = reinterpret_cast<NvtxFunctionPointer>(function); };
  set(NVTX_CBID_CORE2_DomainCreateA, create_domain);
  set(NVTX_CBID_CORE2_DomainRegisterStringA, register_string);
  set(NVTX_CBID_CORE2_DomainNameCategoryA, name_category);
  set(NVTX_CBID_CORE2_DomainRangePushEx, push);
  set(NVTX_CBID_CORE2_DomainRangePop, pop);
  set(NVTX_CBID_CORE2_DomainRangeStartEx, start);
  set(NVTX_CBID_CORE2_DomainRangeEnd, stop);
  set(NVTX_CBID_CORE2_DomainMarkEx, mark);
  return 1;
}
