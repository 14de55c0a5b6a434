#include "tool/saving/fresh_heap.hpp"

#include <elf.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace kstat::tool {
namespace {

// A block follows its size, in as many units as it needs.
struct alignas(std::max_align_t) HeapUnit {
  std::size_t bytes;
};

HeapUnit* heap_start = nullptr;
HeapUnit* heap_next = nullptr;
HeapUnit* heap_end = nullptr;
std::size_t (*volatile size_in_old_heap)(void*) = nullptr;

void* fresh_malloc(std::size_t bytes) {
  const std::size_t units = bytes / sizeof(HeapUnit) + 2;
  if (units > static_cast<std::size_t>(heap_end - heap_next)) return nullptr;
  heap_next->bytes = bytes;
  heap_next += units;
  return heap_next - units + 1;
}

void* fresh_calloc(std::size_t count, std::size_t bytes) {
  return __builtin_mul_overflow(count, bytes, &bytes) ? nullptr : fresh_malloc(bytes);
}

std::size_t fresh_size(void* block) {
  return block > heap_start && block < heap_end ? static_cast<HeapUnit*>(block)[-1].bytes : size_in_old_heap(block);
}

void* fresh_realloc(void* old, std::size_t bytes) {
  void* const block = fresh_malloc(bytes);
  if (block != nullptr && old != nullptr) std::memcpy(block, old, std::min(bytes, fresh_size(old)));
  return block;
}

void fresh_free(void* /*block*/) {}

void* fresh_function(std::string_view name) {
  if (name == "malloc") return reinterpret_cast<void*>(fresh_malloc);
  if (name == "calloc") return reinterpret_cast<void*>(fresh_calloc);
  if (name == "realloc") return reinterpret_cast<void*>(fresh_realloc);
  if (name == "malloc_usable_size") return reinterpret_cast<void*>(fresh_size);
  return name == "free" ? reinterpret_cast<void*>(fresh_free) : nullptr;
}

// Each module, even the C library, calls these through slots that the loader has filled.
// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers.
void redirect_to_fresh_heap(const link_map& module) {
  std::array<std::uintptr_t, DT_NUM> dynamic{};
  for (const Elf64_Dyn* entry = module.l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag < DT_NUM) dynamic[static_cast<std::size_t>(entry->d_tag)] = entry->d_un.d_ptr;
  }
  const auto* const symbols = reinterpret_cast<const Elf64_Sym*>(dynamic[DT_SYMTAB]);
  const auto* const names = reinterpret_cast<const char*>(dynamic[DT_STRTAB]);
  const auto page = static_cast<std::uintptr_t>(getpagesize());
  const auto redirect = [&](std::uintptr_t table, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes / sizeof(Elf64_Rela); ++i) {
      const Elf64_Rela& use = reinterpret_cast<const Elf64_Rela*>(table)[i];
      void* const function = fresh_function(names + symbols[ELF64_R_SYM(use.r_info)].st_name);
      const std::uintptr_t slot = module.l_addr + use.r_offset;
      if (function != nullptr && mprotect(reinterpret_cast<void*>(slot - slot % page), 1, PROT_READ | PROT_WRITE) == 0)
        *reinterpret_cast<void**>(slot) = function;
    }
  };
  redirect(dynamic[DT_RELA], dynamic[DT_RELASZ]);
  redirect(dynamic[DT_JMPREL], dynamic[DT_PLTRELSZ]);
}
// NOLINTEND(performance-no-int-to-ptr)

}  // namespace

// It takes as much address space as it may, up to 16 GB. Only the pages that it uses cost memory.
void switch_to_fresh_heap() noexcept {
  for (std::size_t units = std::size_t{1} << 30U; units != 0; units /= 2) {
    void* const memory = mmap(nullptr, units * sizeof(HeapUnit), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) continue;
    heap_start = heap_next = static_cast<HeapUnit*>(memory);
    heap_end = heap_start + units;
    size_in_old_heap = malloc_usable_size;
    for (const link_map* module = _r_debug.r_map; module != nullptr; module = module->l_next)
      redirect_to_fresh_heap(*module);
    return;
  }
}

}  // namespace kstat::tool
