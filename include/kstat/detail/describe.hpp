// Makes a functor's record at compile time. Knows nothing of Kokkos.
#ifndef KSTAT_DETAIL_DESCRIBE_HPP
#define KSTAT_DETAIL_DESCRIBE_HPP

#include "bare_record.hpp"
#include "type_name.hpp"

#ifdef KSTAT_REFLECT
#include "../reflect.hpp"
#endif
#if defined(__NVCC__) && defined(__CUDACC__)
#include <type_traits>
#endif

// A record's address names its site, so two that are equal byte for byte must not be merged.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KSTAT_DETAIL_DISTINCT
#else
#define KSTAT_DETAIL_DISTINCT __attribute__((used))
#endif

// With default visibility GCC makes each record a unique symbol, which keeps its library from being unloaded.
#define KSTAT_DETAIL_HIDDEN __attribute__((visibility("hidden")))

// An ELF note. Clang's AddressSanitizer would pad it, which spoils the notes after it.
#if defined(__clang__) && !defined(__NVCC__)
#define KSTAT_DETAIL_NOTE __attribute__((used, section(".note.kstat"), aligned(4), no_sanitize("address")))
#else
#define KSTAT_DETAIL_NOTE __attribute__((used, section(".note.kstat"), aligned(4)))
#endif

namespace kstat::detail {

static_assert(sizeof(kstat_record) == KSTAT_RECORD_SIZE);

// Keeps the copying of the two names inside the compilers' default budgets for one constant expression.
#ifdef __NVCC__
inline constexpr size_t longest_functor_name = 60'000;
#else
inline constexpr size_t longest_functor_name = 700'000;
#endif
inline constexpr size_t longest_tag_name = 30'000;

// What a dispatch knows beyond the functor. The fields mean what those of kstat_record do.
struct Dispatch {
  uint32_t filled = 0;
  uint32_t flags = 0;
  uint8_t pattern = 0;
  uint8_t policy = 0;
  uint8_t rank = 0;
  uint8_t index_size = 0;
  uint8_t hint = 0;
  uint8_t backend = 0;
  uint8_t mechanism = 0;
  uint8_t untuned_mechanism = 0;
  uint32_t kokkos_version = 0;
  uint32_t max_threads = 0;
  uint32_t min_blocks = 0;
  uint32_t reducer_size = 0;
  uint64_t closure_size = 0;
  Text exec_space{"", 0};
  Text work_tag{"", 0};
};

struct Compiler {
  uint8_t id;
  uint32_t major, minor, patch;
};

#if defined(__NVCC__)
inline constexpr Compiler compiler{KSTAT_COMPILER_NVCC, __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, 0};
#elif defined(__NVCOMPILER)
inline constexpr Compiler compiler{KSTAT_COMPILER_NVHPC, __NVCOMPILER_MAJOR__, __NVCOMPILER_MINOR__, 0};
#elif defined(__INTEL_LLVM_COMPILER)
inline constexpr Compiler compiler{KSTAT_COMPILER_INTEL, __INTEL_LLVM_COMPILER / 10000,
                                   __INTEL_LLVM_COMPILER / 100 % 100, __INTEL_LLVM_COMPILER % 100};
#elif defined(__clang__)
inline constexpr Compiler compiler{KSTAT_COMPILER_CLANG, __clang_major__, __clang_minor__, __clang_patchlevel__};
#else
inline constexpr Compiler compiler{KSTAT_COMPILER_GCC, __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__};
#endif

// A record, and after it the part of its names that does not fit.
template <size_t Overflow>
struct Stored {
  kstat_record record;
  char overflow[Overflow]{};
};
template <>
struct Stored<0> {
  kstat_record record;
};

constexpr Text first(Text text, size_t count) { return {text.data, text.size < count ? text.size : count}; }
constexpr Text after(Text text, size_t count) {
  return text.size < count ? Text{"", 0} : Text{text.data + count, text.size - count};
}
constexpr size_t overflow_of(size_t name_bytes) {
  return name_bytes > KSTAT_RECORD_NAME_BYTES ? name_bytes - KSTAT_RECORD_NAME_BYTES : 0;
}

template <size_t N>
constexpr void copy(char (&to)[N], size_t position, Text text) {
  for (size_t i = 0; i < text.size;) {
    const size_t end = text.size - i < block_size ? text.size : i + block_size;
    for (; i < end; ++i) to[position + i] = text.data[i];
  }
}

struct Functor {
  uint64_t size;
  uint32_t align;
  uint32_t traits;
  Text name;
  uint64_t name_hash;
};

// nvcc hands the file on to a compiler that may have either builtin. It has included the standard library by now.
#if defined(__NVCC__) && defined(__CUDACC__)
#define KSTAT_DETAIL_TRIVIALLY_DESTRUCTIBLE(F) std::is_trivially_destructible_v<F>
#elif defined(__clang__)
#define KSTAT_DETAIL_TRIVIALLY_DESTRUCTIBLE(F) __is_trivially_destructible(F)
#else
#define KSTAT_DETAIL_TRIVIALLY_DESTRUCTIBLE(F) __has_trivial_destructor(F)
#endif
template <class F>
inline constexpr Functor functor_facts{
    sizeof(F), alignof(F),
    (__is_trivially_copyable(F) ? unsigned{KSTAT_TRAIT_TRIVIALLY_COPYABLE} : 0U) |
        (KSTAT_DETAIL_TRIVIALLY_DESTRUCTIBLE(F) ? unsigned{KSTAT_TRAIT_TRIVIALLY_DESTRUCTIBLE} : 0U) |
        (__is_standard_layout(F) ? unsigned{KSTAT_TRAIT_STANDARD_LAYOUT} : 0U) |
        (__is_empty(F) ? unsigned{KSTAT_TRAIT_EMPTY} : 0U) |
        (names_a_lambda(type_name<F>) ? unsigned{KSTAT_TRAIT_LAMBDA} : 0U),
    type_name<F>, fnv1a(first(type_name<F>, longest_functor_name))};

constexpr size_t name_bytes(const Functor& functor, const Dispatch& dispatch) {
  return first(functor.name, longest_functor_name).size + first(dispatch.work_tag, longest_tag_name).size;
}

constexpr uint64_t digest_of(const Functor& functor, const Dispatch& dispatch) {
  const uint64_t parts[] = {functor.size,
                            uint64_t{functor.align} << 32U | functor.traits,
                            dispatch.closure_size,
                            uint64_t{dispatch.max_threads} << 32U | dispatch.min_blocks,
                            uint64_t{dispatch.reducer_size} << 32U | dispatch.flags,
                            uint64_t{dispatch.untuned_mechanism != 0 ? dispatch.mechanism : 0U} << 32U |
                                uint64_t{dispatch.policy} << 24U | uint64_t{dispatch.rank} << 16U |
                                uint64_t{dispatch.index_size} << 8U | dispatch.hint,
                            fnv1a(first(dispatch.work_tag, longest_tag_name))};
  uint64_t digest = functor.name_hash;
  for (const uint64_t part : parts) digest = ((digest << 23U | digest >> 41U) ^ part) * fnv_prime;
  return digest;
}

template <size_t Overflow>
constexpr Stored<Overflow> store(const Functor& functor, const Dispatch& dispatch) {
  const Text name = first(functor.name, longest_functor_name);
  const Text tag = first(dispatch.work_tag, longest_tag_name);
  const bool cut = name.size < functor.name.size || tag.size < dispatch.work_tag.size;
  Stored<Overflow> stored{{functor.size,
                           KSTAT_RECORD_MAGIC,
                           KSTAT_RECORD_VERSION,
                           dispatch.filled | KSTAT_FILLED_FUNCTOR,
                           digest_of(functor, dispatch),
                           functor.name_hash,
                           dispatch.closure_size,
                           functor.align,
                           functor.traits,
                           dispatch.flags | (cut ? unsigned{KSTAT_FLAG_NAME_CUT} : 0U),
                           dispatch.kokkos_version,
                           compiler.major * 10000 + compiler.minor * 100 + compiler.patch,
                           dispatch.max_threads,
                           dispatch.min_blocks,
                           dispatch.reducer_size,
                           static_cast<uint32_t>(name.size),
                           static_cast<uint32_t>(tag.size),
                           dispatch.pattern,
                           dispatch.policy,
                           dispatch.rank,
                           dispatch.index_size,
                           dispatch.hint,
                           dispatch.backend,
                           dispatch.mechanism,
                           compiler.id,
                           {},
                           0,
                           0,
                           dispatch.untuned_mechanism,
                           {},
                           {}}};
  copy(stored.record.exec_space, 0, first(dispatch.exec_space, sizeof(stored.record.exec_space) - 1));
  const Text name_inside = first(name, KSTAT_RECORD_NAME_BYTES);
  const Text tag_inside = first(tag, KSTAT_RECORD_NAME_BYTES - name_inside.size);
  copy(stored.record.names, 0, name_inside);
  copy(stored.record.names, name_inside.size, tag_inside);
  if constexpr (Overflow > 0) {
    copy(stored.overflow, 0, after(name, name_inside.size));
    copy(stored.overflow, name.size - name_inside.size, after(tag, tag_inside.size));
  }
  return stored;
}

// One instantiation of a dispatch. `How::facts` is its Dispatch. The size is in the symbol's name so that the linker
// keeps apart two files' different functors of one name: a mistake, but one that inlining often forgives.
#ifdef KSTAT_REFLECT
template <class F, class How, size_t Size = sizeof(F), uint64_t Members = members_digest<F>()>
struct KSTAT_DETAIL_HIDDEN Site {
  static constexpr size_t overflow = overflow_of(name_bytes(functor_facts<F>, How::facts));
  using Whole = decltype(with_members<F>(Stored<overflow>()));
  KSTAT_DETAIL_DISTINCT static constexpr Whole stored = with_members<F>(store<overflow>(functor_facts<F>, How::facts));
};
#else
template <class F, class How, size_t Size = sizeof(F)>
struct KSTAT_DETAIL_HIDDEN Site {
  static constexpr size_t overflow = overflow_of(name_bytes(functor_facts<F>, How::facts));
  // With `auto`, GCC's debug info would hold the record's value and not its address, by which explain finds F.
  KSTAT_DETAIL_DISTINCT static constexpr Stored<overflow> stored = store<overflow>(functor_facts<F>, How::facts);
};
#endif

}  // namespace kstat::detail

#endif
