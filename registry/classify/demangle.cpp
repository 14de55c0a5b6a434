#include "classify/demangle.hpp"

#ifdef KSTAT_HAS_LIBIBERTY

#define HAVE_DECL_BASENAME 1  // Or libiberty.h declares one that clashes with glibc's.
#include <demangle.h>

namespace kstat {
namespace {

// The demangler takes 72 bytes of stack for each character, and its result can double with every few.
constexpr std::size_t longest_name = 16'000;
constexpr std::size_t longest_result = 4'000'000;

struct TooLong {};

// The demangler owns no memory, so an exception may pass through it.
void append(const char* part, std::size_t size, void* result) {
  if (static_cast<std::string*>(result)->append(part, size).size() > longest_result) throw TooLong{};
}

}  // namespace

std::optional<std::string> demangled(const std::string& name) {
  if (name.size() > longest_name) return std::nullopt;
  std::string result;
  try {
    constexpr int options = DMGL_PARAMS | DMGL_TYPES | DMGL_NO_RECURSE_LIMIT;
    if (cplus_demangle_v3_callback(name.c_str(), options, append, &result) != 0) return result;
  } catch (const TooLong&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace kstat

#else

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

std::optional<std::string> kstat::demangled(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  return text ? std::optional<std::string>(text.get()) : std::nullopt;
}

#endif
