// A collector for INTEL_LIBITTNOTIFY64. With DETACHED set, its domain is off until the program resumes.
// It holds its caller to ittnotify.h's rules for IDs, and tells of a breach on stderr.
#define INTEL_NO_MACRO_BODY
#define INTEL_ITTNOTIFY_API_PRIVATE
#include <ittnotify.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <tuple>
#include <utility>

#include "log.hpp"

namespace {

__itt_domain the_domain{};
std::map<std::string, __itt_string_handle> handles;

void require(bool holds, const char* breach) {
  if (!holds) std::fprintf(stderr, "ITT: %s\n", breach);
}

auto key_of(__itt_id id) { return std::tuple(id.d1, id.d2, id.d3); }

// The IDs that have been created and not destroyed, each with the name of its running task.
struct Ids : std::map<decltype(key_of({})), std::string> {
  ~Ids() { require(empty(), "an ID was never destroyed"); }
} ids;

void require_null_or_created(__itt_id id) {
  require(key_of(id) == key_of(__itt_null) || ids.count(key_of(id)) != 0, "an ID was used, but not created");
}

std::string& task_of(__itt_id id) {
  require(ids.count(key_of(id)) != 0, "an overlapped task's ID was not created");
  return ids[key_of(id)];
}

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

void __itt_id_create(const __itt_domain* /*domain*/, __itt_id id) {
  require(ids.try_emplace(key_of(id)).second, "an ID was created twice");
}
void __itt_id_destroy(const __itt_domain* /*domain*/, __itt_id id) {
  require(task_of(id).empty(), "an ID was destroyed while its task ran");
  ids.erase(key_of(id));
}

void __itt_task_begin(const __itt_domain* /*domain*/, __itt_id id, __itt_id parent, __itt_string_handle* name) {
  require_null_or_created(id);
  require_null_or_created(parent);
  heard(std::string("push ") + name->strA);
}
void __itt_task_end(const __itt_domain* /*domain*/) { heard("pop"); }

void __itt_task_begin_overlapped(const __itt_domain* /*domain*/, __itt_id id, __itt_id parent,
                                 __itt_string_handle* name) {
  require_null_or_created(parent);
  heard("start " + (task_of(id) = name->strA));
}
void __itt_task_end_overlapped(const __itt_domain* /*domain*/, __itt_id id) {
  heard("stop " + std::exchange(task_of(id), ""));
}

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
