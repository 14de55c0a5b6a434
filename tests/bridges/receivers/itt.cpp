// A collector for INTEL_LIBITTNOTIFY64. With DETACHED set, its domain is off until the program resumes.
#define INTEL_NO_MACRO_BODY
#define INTEL_ITTNOTIFY_API_PRIVATE
#include <ittnotify.h>

#include <cstdlib>
#include <cstring>
#include <map>

#include "log.hpp"

namespace {

__itt_domain the_domain{};
std::map<std::string, __itt_string_handle> handles;
std::map<unsigned long long, std::string> overlapped;

}  // namespace

// NOLINTBEGIN(readability-*, concurrency-*): the names are ITT's.
extern "C" {

const char* __itt_api_version() { return "receiver"; }

__itt_domain* __itt_domain_create(const char* name) {
  heard(std::string("domain ") + name);
  the_domain.flags = std::getenv("DETACHED") == nullptr ? 1 : 0;
  return &the_domain;
}

__itt_string_handle* __itt_string_handle_create(const char* name) {
  const auto [entry, is_new] = handles.try_emplace(name);
  entry->second.strA = entry->first.c_str();
  if (!is_new && std::strcmp(name, "large") == 0) heard("handle made again");
  return &entry->second;
}

void __itt_task_begin(const __itt_domain* /*domain*/, __itt_id /*id*/, __itt_id /*parent*/, __itt_string_handle* name) {
  heard(std::string("push ") + name->strA);
}
void __itt_task_end(const __itt_domain* /*domain*/) { heard("pop"); }

void __itt_task_begin_overlapped(const __itt_domain* /*domain*/, __itt_id id, __itt_id /*parent*/,
                                 __itt_string_handle* name) {
  heard("start " + (overlapped[id.d2] = name->strA));
}
void __itt_task_end_overlapped(const __itt_domain* /*domain*/, __itt_id id) { heard("stop " + overlapped[id.d2]); }

void __itt_metadata_add(const __itt_domain* /*domain*/, __itt_id /*id*/, __itt_string_handle* key,
                        __itt_metadata_type /*type*/, size_t /*count*/, void* data) {
  heard(std::string("with ") + key->strA + '=' + std::to_string(*static_cast<unsigned long long*>(data)));
}
void __itt_metadata_str_add(const __itt_domain* /*domain*/, __itt_id /*id*/, __itt_string_handle* key, const char* data,
                            size_t length) {
  heard(std::string("with ") + key->strA + '=' +
        (length == size_t(-1) ? std::string(data) : std::string(data, length)));
}

void __itt_marker(const __itt_domain* /*domain*/, __itt_id /*id*/, __itt_string_handle* name, __itt_scope /*scope*/) {
  heard(std::string("mark ") + name->strA);
}

void __itt_pause() { heard("pause"); }

// Stands for the moment at which the user attaches.
void __itt_resume() {
  the_domain.flags = 1;
  heard("resume");
}
}
// NOLINTEND(readability-*, concurrency-*)
