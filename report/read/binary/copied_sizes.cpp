#include "read/binary/copied_sizes.hpp"

#include <elf.h>

#include <algorithm>
#include <map>

#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "read/binary/call_literals.hpp"
#include "read/binary/host_code.hpp"
#include "read/binary/launch_name.hpp"

namespace kstat::binary {
namespace {

using Sizes = std::set<std::uint64_t>;

// The other arguments are an offset of zero, and a small number for the direction.
constexpr std::uint64_t smallest_closure = 8;

bool has_near_start(std::string_view name, std::string_view part) {
  return name.substr(0, 96).find(part) != std::string_view::npos;
}

// Each launch calls one of these with the closure's size. Unknown for any other function.
Mechanism copies_for(std::string_view name) {
  if (name.substr(0, 32).find("MemcpyToSymbolAsync") != std::string_view::npos) return Mechanism::constant;
  if (!starts_with(name, "_ZNK6Kokkos4Impl1")) return Mechanism::unknown;
  if (has_near_start(name, "_memcpy_to_symbol_async_wrapper")) return Mechanism::constant;
  const bool stages =
      has_near_start(name, "15scratch_functor") || has_near_start(name, "27stage_functor_for_execution");
  return stages ? Mechanism::global : Mechanism::unknown;
}

// Unless these functions are inlined, the launching code refers to them and not to the kernel itself.
bool gives_kernel(std::string_view name) {
  if (starts_with(name, "_ZL")) return has_near_start(name, "__device_stub__ZN6Kokkos");
  return starts_with(name, "_ZN6Kokkos") &&
         (ends_with(name, "15get_kernel_funcEv") || has_near_start(name, "__device_stub__hip"));
}

Mechanism mechanism_of_kernel(std::string_view symbol) {
  if (!starts_with(symbol, "_ZN6Kokkos") || !has_near_start(symbol, "_parallel_launch_")) return Mechanism::unknown;
  const std::optional<std::string> name = launch_name(symbol);
  return name && launch_mechanism(*name) != Mechanism::argument ? launch_mechanism(*name) : Mechanism::unknown;
}

// What one function does under one mechanism.
struct Launches {
  std::set<const Symbol*> kernels;
  std::size_t copies = 0;
  std::size_t copies_with_size = 0;
  Sizes sizes;

  // A copy is followed by its kernel's launch. But a function may also name a kernel that it only asks about.
  bool has_size_of_each() const {
    return copies_with_size == copies && copies >= kernels.size() && (kernels.size() > 1 || sizes.size() == 1);
  }
};

std::map<Mechanism, Launches> launches_in(const HostFunction& function, const HostCode& code, CallLiterals& literals) {
  std::map<Mechanism, Launches> all;
  for (const auto& [operand, symbol] : code.references_in(function)) {
    if (gives_kernel(symbol->name)) {
      for (const Reference& inner : code.references_in(code.function_of(*symbol))) {
        all[mechanism_of_kernel(inner.symbol->name)].kernels.insert(inner.symbol);
      }
    } else if (const Mechanism mechanism = copies_for(symbol->name); mechanism != Mechanism::unknown) {
      std::vector<std::uint64_t> sizes = literals.at_end_of(function.bytes.substr(0, operand + 4 - function.start));
      sizes.erase(std::remove_if(sizes.begin(), sizes.end(),
                                 [](std::uint64_t size) { return size < smallest_closure || size >= impossible_size; }),
                  sizes.end());
      Launches& launches = all[mechanism];
      ++launches.copies;
      launches.copies_with_size += sizes.empty() ? 0U : 1U;
      launches.sizes.insert(sizes.begin(), sizes.end());
    } else {
      all[mechanism_of_kernel(symbol->name)].kernels.insert(symbol);
    }
  }
  all.erase(Mechanism::unknown);
  return all;
}

}  // namespace

std::vector<Copied> copied_sizes(const ElfFile& elf) {
  std::vector<const Symbol*> kernels;
  std::set<Mechanism> mechanisms;
  for (const Symbol& symbol : elf.symbols) {
    const Mechanism mechanism = mechanism_of_kernel(symbol.name);
    if (mechanism != Mechanism::unknown) kernels.push_back(&symbol), mechanisms.insert(mechanism);
  }
  if (kernels.empty() || elf.machine != EM_X86_64) return {};
  const auto copies = [&](std::string_view name) { return mechanisms.count(copies_for(name)) != 0; };
  const HostCode code(elf, [&](std::string_view name) {
    return copies(name) || gives_kernel(name) || mechanism_of_kernel(name) != Mechanism::unknown;
  });
  CallLiterals literals;
  std::map<const Symbol*, Sizes> known;
  for (const HostFunction& function : code.callers(copies)) {
    for (const auto& [mechanism, launches] : launches_in(function, code, literals)) {
      if (!launches.has_size_of_each()) continue;
      for (const Symbol* kernel : launches.kernels) {
        Sizes& sizes = known.try_emplace(kernel, launches.sizes).first->second;
        for (auto size = sizes.begin(); size != sizes.end();)
          size = launches.sizes.count(*size) != 0 ? std::next(size) : sizes.erase(size);
      }
    }
  }
  std::stable_sort(kernels.begin(), kernels.end(), [](const Symbol* a, const Symbol* b) {
    return std::tie(a->section, a->value) < std::tie(b->section, b->value);
  });
  std::vector<Copied> all;
  all.reserve(kernels.size());
  for (const Symbol* kernel : kernels) all.push_back({launch_name(kernel->name).value(), known[kernel]});
  return all;
}

}  // namespace kstat::binary
