#include "classify/demangle.hpp"

#include <cstdlib>
#include <memory>

#ifdef KSTAT_HAS_LIBIBERTY
#define HAVE_DECL_BASENAME 1  // Or libiberty.h declares one that clashes with glibc's.
#include <demangle.h>
#else
#include <cxxabi.h>
#endif
#ifdef KSTAT_HAS_LLVM_DEMANGLE
#include <llvm/Demangle/Demangle.h>
#endif

namespace kstat {
namespace {

// A demangler takes stack for each character, and its result can double with every few.
constexpr std::size_t longest_symbol = 16'000;

struct TooLong {};

[[maybe_unused]] std::optional<std::string> owned_text(char* allocated) {
  const std::unique_ptr<char, void (*)(void*)> text(allocated, std::free);
  return text ? std::optional<std::string>(text.get()) : std::nullopt;
}

std::optional<std::string> demangled_by_gnu(const std::string& name) {
#ifdef KSTAT_HAS_LIBIBERTY
  // The demangler owns no memory, so an exception may pass through it.
  const auto append = [](const char* part, std::size_t size, void* result) {
    constexpr std::size_t longest_result = 4'000'000;
    if (static_cast<std::string*>(result)->append(part, size).size() > longest_result) throw TooLong{};
  };
  std::string result;
  constexpr int options = DMGL_PARAMS | DMGL_TYPES | DMGL_NO_RECURSE_LIMIT;
  if (cplus_demangle_v3_callback(name.c_str(), options, append, &result) == 0) return std::nullopt;
  return result;
#else
  return owned_text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr));
#endif
}

}  // namespace

// GNU's demangler comes first, since databases and tuning headers hold its spellings. Only LLVM's knows the forms that
// Clang 18 added for function templates.
std::optional<std::string> demangled(const std::string& name) {
  if (name.size() > longest_symbol) return std::nullopt;
  try {
    std::optional<std::string> text = demangled_by_gnu(name);
#ifdef KSTAT_HAS_LLVM_DEMANGLE
    if (!text) text = owned_text(llvm::itaniumDemangle(name));
#endif
    return text;
  } catch (const TooLong&) {
    return std::nullopt;
  }
}

}  // namespace kstat
