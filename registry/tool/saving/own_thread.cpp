#include "tool/saving/own_thread.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "tool/say.hpp"

namespace kstat::tool {
namespace {

constexpr std::size_t guard_bytes = 64UL << 10U;

// The program's thread-local data goes on each thread's stack. Only glibc's private function knows how much that is.
std::size_t stack_size(const pthread_attr_t& attributes) {
  constexpr std::size_t for_work = 4UL << 20U;
  static const auto least =
      reinterpret_cast<std::size_t (*)(const pthread_attr_t*)>(dlsym(RTLD_DEFAULT, "__pthread_get_minstack"));
  return ((least != nullptr ? least(&attributes) : 0) + for_work) / guard_bytes * guard_bytes;
}

}  // namespace

OwnThread::OwnThread(const char* name, std::function<void()> work) : name_(name), work_(std::move(work)) {
  const auto start = [](void* self) -> void* {
    pthread_setname_np(pthread_self(), static_cast<OwnThread*>(self)->name_);
    static_cast<OwnThread*>(self)->work_();
    return nullptr;
  };
  const AllSignalsBlocked blocked;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  stack_bytes_ = stack_size(attributes);
  stack_ = mmap(nullptr, stack_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  int failure = stack_ == MAP_FAILED || mprotect(stack_, guard_bytes, PROT_NONE) != 0 ? errno : 0;
  if (failure == 0)
    failure = pthread_attr_setstack(&attributes, static_cast<char*>(stack_) + guard_bytes, stack_bytes_ - guard_bytes);
  if (failure == 0) failure = pthread_create(&thread_, &attributes, start, this);
  pthread_attr_destroy(&attributes);
  if (failure == 0) return;
  if (stack_ != MAP_FAILED) munmap(stack_, stack_bytes_);
  throw std::system_error(failure, std::generic_category());
}

OwnThread::~OwnThread() {
  if (pthread_join(thread_, nullptr) == 0) munmap(stack_, stack_bytes_);
}

}  // namespace kstat::tool
