// Intel's ITT, which VTune reads.
#include <ittnotify.h>

#include <atomic>
#include <cstring>
#include <new>

#include "bridges/bridge.hpp"

namespace kstat::bridges {
namespace {

// ITT gives no handles until there is a collector, so each is asked for until it comes.
class Name {
 public:
  explicit Name(const char* text) : text_(text) {}

  __itt_string_handle* handle() {
    __itt_string_handle* known = handle_.load();
    if (known == nullptr) handle_ = known = __itt_string_handle_create(text_);
    return known;
  }

 private:
  const char* text_;
  std::atomic<__itt_string_handle*> handle_{nullptr};
};

class Itt final : public Bridge {
 public:
  void* prepare(const Subject& subject) noexcept override { return new (std::nothrow) Name(subject.name); }

  Token push(const Range& range) noexcept override {
    if (!collects() || range.handle == nullptr) return 0;
    __itt_task_begin(domain_.load(), __itt_null, __itt_null, static_cast<Name*>(range.handle)->handle());
    add(functor_size_, range.subject.functor_size);
    add(closure_size_, range.subject.closure_size);
    add(*range.subject.kind == 'k' ? iterations_ : bytes_, range.amount);
    if (*range.subject.mechanism != 0) {
      __itt_metadata_str_add(domain_.load(), __itt_null, mechanism_.handle(), range.subject.mechanism,
                             std::strlen(range.subject.mechanism));
    }
    return 1;
  }
  void pop(const Range& /*range*/, Token /*token*/) noexcept override { __itt_task_end(domain_.load()); }

  Token start(const Range& range) noexcept override {
    if (!collects() || range.handle == nullptr) return 0;
    const __itt_id id = __itt_id_make(this, ++started_);
    __itt_id_create(domain_.load(), id);
    __itt_task_begin_overlapped(domain_.load(), id, __itt_null, static_cast<Name*>(range.handle)->handle());
    return started_;
  }
  void stop(const Range& /*range*/, Token token) noexcept override {
    const __itt_id id = __itt_id_make(this, token);
    __itt_task_end_overlapped(domain_.load(), id);
    __itt_id_destroy(domain_.load(), id);
  }

  void mark(const char* text) noexcept override {
    if (collects())
      __itt_marker(domain_.load(), __itt_null, __itt_string_handle_create(text), __itt_marker_scope_thread);
  }

  void set_paused(bool paused) noexcept override { paused ? __itt_pause() : __itt_resume(); }

 private:
  // Asked at each range, since a collector that attaches later fills in ITT's functions and turns the domain on.
  bool collects() {
    if (__itt_task_begin_ptr == nullptr) return false;
    if (domain_ == nullptr) domain_ = __itt_domain_create("Kokkos");
    return domain_ != nullptr && domain_.load()->flags != 0;
  }

  void add(Name& key, std::uint64_t value) {
    if (value != 0) __itt_metadata_add(domain_.load(), __itt_null, key.handle(), __itt_metadata_u64, 1, &value);
  }

  std::atomic<__itt_domain*> domain_{nullptr};
  Name functor_size_{"functor_size"};
  Name closure_size_{"closure_size"};
  Name mechanism_{"mechanism"};
  Name iterations_{"iterations"};
  Name bytes_{"bytes"};
  Token started_ = 0;
};

}  // namespace
}  // namespace kstat::bridges

kstat::bridges::Bridge* kstat_make_bridge(kstat::bridges::Options* options) {
  // This call comes first: with a collector that does not load, any other first call uses freed memory.
  if (__itt_get_collection_state() == __itt_collection_init_fail) {
    options->failure = "the collector that INTEL_LIBITTNOTIFY64 names does not load";
    return nullptr;
  }
  static kstat::bridges::Itt bridge;
  return &bridge;
}
