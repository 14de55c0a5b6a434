#include <dlfcn.h>
#include <kstat/kstat.h>

#include <array>
#include <atomic>
#include <kstat/detail/transfer_event.hpp>
#include <kstat/launch.hpp>

#include "script.hpp"

namespace driver {
namespace {

template <class Function>
Function* find(const char* name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  static void* const library = dlopen(std::getenv("KOKKOS_TOOLS_LIBS"), RTLD_NOW | RTLD_GLOBAL);
  require(library != nullptr, "loading the tool");
  return reinterpret_cast<Function*>(dlsym(library, name));
}

struct Space {
  std::array<char, 64> name{};
  explicit Space(const std::string& text) { text.copy(name.data(), name.size() - 1); }
};

struct Tool {
  using Id = std::uint64_t;
  using Section = std::uint32_t;
#define CALLBACK(member, name, ...) void (*member)(__VA_ARGS__) = find<void(__VA_ARGS__)>(#name)
  CALLBACK(init, kokkosp_init_library, int, std::uint64_t, std::uint32_t, void*);
  CALLBACK(settings, kokkosp_request_tool_settings, std::uint32_t, void*);
  CALLBACK(provide, kokkosp_provide_tool_programming_interface, std::uint32_t, std::array<void*, 32>);
  CALLBACK(metadata, kokkosp_declare_metadata, const char*, const char*);
  CALLBACK(finalize, kokkosp_finalize_library, void);
  CALLBACK(begin, kokkosp_begin_parallel_for, const char*, std::uint32_t, Id*);
  CALLBACK(end, kokkosp_end_parallel_for, Id);
  CALLBACK(mark, kstat_mark_record, Id, const void*, std::uint64_t);
  CALLBACK(mark_size, kokkosp_mark_kernel_static_info, Id, const void*);
  CALLBACK(push, kokkosp_push_profile_region, const char*);
  CALLBACK(pop, kokkosp_pop_profile_region, void);
  CALLBACK(create, kokkosp_create_profile_section, const char*, Section*);
  CALLBACK(start, kokkosp_start_profile_section, Section);
  CALLBACK(stop, kokkosp_stop_profile_section, Section);
  CALLBACK(destroy, kokkosp_destroy_profile_section, Section);
  CALLBACK(mark_functor, kstat_mark_functor, Id, const void*, std::uint64_t, const void*);
  CALLBACK(begin_fence, kokkosp_begin_fence, const char*, std::uint32_t, Id*);
  CALLBACK(end_fence, kokkosp_end_fence, Id);
  CALLBACK(begin_copy, kokkosp_begin_deep_copy, Space, const char*, const void*, Space, const char*, const void*,
           std::uint64_t);
  CALLBACK(end_copy, kokkosp_end_deep_copy, void);
  CALLBACK(allocate, kokkosp_allocate_data, Space, const char*, const void*, std::uint64_t);
  CALLBACK(transfer, kstat_note_transfer, kstat::detail::TransferEvent, const char*, std::uint64_t);
#undef CALLBACK
};

const Tool& tool() {
  static const Tool loaded;
  return loaded;
}

// The IDs that the tool has given out, by the numbers that a script calls them.
std::array<std::atomic<std::uint64_t>, 1024> launches;
std::array<std::uint32_t, 1024> sections;

bool fencing = true;  // What the tool has asked for.

// A launch's number, or =ID.
std::uint64_t id_of(const Call& call) {
  const std::string word = call.word(0);
  return word[0] == '=' ? std::stoull(word.substr(1)) : launches.at(call.number(0)).load();
}

// NULL and EMPTY are what they say, and N*TEXT is TEXT padded to N bytes. One buffer holds each text in turn.
const char* text_of(const Call& call, std::size_t index) {
  thread_local std::string buffer;
  const std::string word = call.word(index);
  if (word == "NULL") return nullptr;
  const std::size_t star = word.find('*');
  buffer.assign(word == "EMPTY" ? "" : word.c_str() + (star + 1));
  if (star != std::string::npos) buffer.resize(std::stoul(word), 'x');
  return buffer.c_str();
}

template <std::size_t Size>
struct Functor {
  std::array<char, Size> bytes;
};

template <std::size_t Size>
const kstat_record* const record_of_size =
    &kstat::detail::Site<Functor<Size>, kstat::detail::OwnDispatch<kstat::LaunchPattern::for_each>>::stored.record;

// The record of a functor of 8, 24 or 600 bytes; `zeros` for what is no record; else null.
const kstat_record* record_of(const std::string& word) {
  static const kstat_record zeros{};
  if (word == "8") return record_of_size<8>;
  if (word == "24") return record_of_size<24>;
  if (word == "600") return record_of_size<600>;
  return word == "zeros" ? &zeros : nullptr;
}

// init [VERSION [unhooked]]: as a Kokkos with that tool interface, but with no fence function to offer. Those before
// Kokkos 3.4 ask for no settings.
void init(const Call& call) {
  const std::uint64_t version = call.has(0) ? call.number(0) : 20211015;
  tool().init(0, version, 0, nullptr);
  if (!call.has(1) && tool().transfer != nullptr) tool().transfer(kstat::detail::TransferEvent::watching, "", 0);
  if (version < 20210225) return;
  if (tool().provide != nullptr) tool().provide(1, {});
  std::array<bool, 256> settings{true};
  tool().settings(1, settings.data());
  fencing = settings[0];
}

// launch LABEL [RECORD] [{ what the kernel does }]
void launch(const Call& call) {
  std::uint64_t id = 0;
  tool().begin(text_of(call, 0), 0, &id);
  if (call.has(1)) tool().mark(id, record_of(call.word(1)), 0);
  if (!call.statement.block.empty()) call.run_block();
  tool().end(id);
}

// begin NUMBER LABEL [DEVICE]
void begin(const Call& call) {
  std::uint64_t id = 0;
  tool().begin(text_of(call, 1), call.has(2) ? static_cast<std::uint32_t>(call.number(2)) : 0, &id);
  launches.at(call.number(0)) = id;
}

// `cuda1` is instance 1 of Cuda, `cuda1@3` the same on GPU 3, and `cuda0` stands for all instances. With no word,
// Serial.
std::uint32_t device_of(const Call& call, std::size_t index) {
  if (!call.has(index)) return 1;
  const std::string word = call.word(index);
  const std::size_t at = word.find('@');
  const std::uint64_t gpu = at != std::string::npos ? std::stoul(word.substr(at + 1)) : 0;
  return static_cast<std::uint32_t>((2U << 24U) + (gpu << 17U) + std::stoul(word.substr(4)));
}

// work LABEL RECORD ITERATIONS [DEVICE]
void work(const Call& call) {
  std::uint64_t id = 0;
  tool().begin(text_of(call, 0), device_of(call, 3), &id);
  if (tool().mark_functor != nullptr) tool().mark_functor(id, record_of(call.word(1)), call.number(2), nullptr);
  tool().end(id);
}

// fence NAME [DEVICE]
void fence(const Call& call) {
  std::uint64_t id = 0;
  tool().begin_fence(text_of(call, 0), device_of(call, 1), &id);
  tool().end_fence(id);
}

// copy TO_SPACE TO FROM_SPACE FROM BYTES [{ what Kokkos does for it }]. Two Views of one label are one View.
void copy(const Call& call) {
  const std::string to = call.word(1);
  const std::string from = call.word(3);
  tool().begin_copy(Space(call.word(0)), to.c_str(), &to, Space(call.word(2)), from.c_str(), to == from ? &to : &from,
                    call.number(4));
  if (!call.statement.block.empty()) call.run_block();
  tool().end_copy();
}

// sync LABEL BYTES: a DualView's sync_host, as the hook reports it.
void sync_host(const Call& call) {
  tool().transfer(kstat::detail::TransferEvent::sync_host, text_of(call, 0), call.number(1));
}

// allocate SPACE LABEL BYTES
void allocate(const Call& call) { tool().allocate(Space(call.word(0)), text_of(call, 1), &call, call.number(2)); }

// size LAUNCH BYTES: PR 6844's callback. Its padding is what a stack might hold: the rest of an earlier record.
void mark_size(const Call& call) {
  kstat_record info = *record_of_size<600>;
  info.functor_size = call.number(1);
  tool().mark_size(id_of(call), &info);
}

// Every pointer that the tool takes is null once.
void send_nulls(const Call& /*call*/) {
  tool().settings(0, nullptr);
  tool().metadata(nullptr, nullptr);
  tool().metadata("Kokkos Version", nullptr);
  tool().begin("no ID", 0, nullptr);
  tool().create("no ID", nullptr);
  tool().mark(0, nullptr, 0);
  tool().mark_size(0, nullptr);
  tool().begin_fence(nullptr, 0, nullptr);
  tool().end_fence(0);
  tool().begin_copy(Space(""), nullptr, nullptr, Space(""), nullptr, nullptr, 0);
  tool().end_copy();
  if (tool().transfer != nullptr) tool().transfer(kstat::detail::TransferEvent::sync, nullptr, 8);
  tool().allocate(Space(""), nullptr, nullptr, 0);
}

}  // namespace

Commands event_commands() {
  return {{"init", init},
          {"finalize", [](const Call&) { tool().finalize(); }},
          {"fencing", [](const Call& call) { require(fencing == (call.number(0) != 0), "the fence setting"); }},
          {"launch", launch},
          {"own", [](const Call& call) { const auto timed = kstat::launch(text_of(call, 0), Functor<24>{}); }},
          {"work", work},
          {"fence", fence},
          {"copy", copy},
          {"sync", sync_host},
          {"allocate", allocate},
          {"begin", begin},
          {"mark", [](const Call& call) { tool().mark(id_of(call), record_of(call.word(1)), 0); }},
          {"size", mark_size},
          {"end", [](const Call& call) { tool().end(id_of(call)); }},
          {"pause", [](const Call&) { kstat_pause(); }},
          {"resume", [](const Call&) { kstat_resume(); }},
          {"flush", [](const Call&) { kstat_flush(); }},
          {"nulls", send_nulls},
          {"push", [](const Call& call) { tool().push(text_of(call, 0)); }},
          {"pop", [](const Call&) { tool().pop(); }},
          {"create", [](const Call& call) { tool().create(text_of(call, 1), &sections.at(call.number(0))); }},
          {"start", [](const Call& call) { tool().start(sections.at(call.number(0))); }},
          {"stop", [](const Call& call) { tool().stop(sections.at(call.number(0))); }},
          {"destroy", [](const Call& call) { tool().destroy(sections.at(call.number(0))); }}};
}

}  // namespace driver
