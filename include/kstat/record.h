/* The record: what is known of one kernel at compile time. This header is for tools that read records.
 *
 * The hook leaves one constant record in the binary for each site, which is one instantiation of a parallel_for,
 * parallel_reduce or parallel_scan. A record has no pointers, and its unused bytes are zero. A reader of files finds it
 * by its magic number, which survives stripping, LTO and --gc-sections.
 *
 * Records live on in users' binaries, so no field ever moves or changes its meaning. A later format takes its bytes
 * from `reserved` and announces them with a new bit in `filled`. Version 1 has the same layout as version 2.
 *
 * kstat's `site_id` is a hash of the record, with the names and members after it, and of its address in its module. So
 * two lambdas that the compiler names alike are two sites, and a scan and a run of one build give the same IDs.
 *
 * At a launch:
 *  1. The hook puts KSTAT_RECORD_FOLLOWS in the launch's ID.
 *  2. Kokkos calls the tool's kokkosp_begin_parallel_*, if there is a tool.
 *  3. If the ID has changed, a tool is listening. The hook then calls the first of these that it has found, with dlsym
 *     at the first launch. `iterations` is all ones if it is not known.
 *       void kstat_mark_functor(uint64_t id, const void* record, uint64_t iterations, const void* functor);
 *       void kokkosp_mark_kernel_static_info(uint64_t id, const void* record);
 *     Binaries from the first release call kstat_mark_record(id, record, iterations) in place of the former.
 *  4. For an MDRangePolicy or a TeamPolicy, it then calls kstat_mark_shape(record, shape, digest), if the tool has
 *     that. <kstat/detail/asked_shape.hpp> has the shape: the tile, or the team and its scratch. This digest is a hash
 *     of those sizes, by which a tool can skip a repeated shape.
 *
 * In a host build the hook also calls kstat_note_transfer(event, label, bytes): at the first launch, and for each copy
 * that only a GPU build would make. <kstat/detail/transfer_event.hpp> has the events. */
#ifndef KSTAT_RECORD_H
#define KSTAT_RECORD_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is also C. */
typedef __UINT8_TYPE__ kstat_u8;
typedef __UINT32_TYPE__ kstat_u32;
typedef __UINT64_TYPE__ kstat_u64;

#define KSTAT_RECORD_SIZE 512
#define KSTAT_RECORD_VERSION 2
/* In memory, on a little-endian machine: 0x9B "KSTATR" 0xE7. */
#define KSTAT_RECORD_MAGIC 0xE752544154534B9BULL
#define KSTAT_RECORD_NAME_BYTES 320

/* What the hook puts in a launch's ID before Kokkos calls the tool, so that the tool knows that a record will follow.
 * Tools use both zero and all ones as IDs. This value fits the immediate of one instruction. */
#define KSTAT_RECORD_FOLLOWS 0xFFFFFFFF9B4B53E7ULL

/* Bits of `filled`. A field whose bit is clear is unknown, and zero. */
enum {
  KSTAT_FILLED_FUNCTOR = 1 << 0,   /* functor_align, traits, name_hash and the functor's name */
  KSTAT_FILLED_POLICY = 1 << 1,    /* policy, rank, index_size, hint, the launch bounds and the work tag's name */
  KSTAT_FILLED_CLOSURE = 1 << 2,   /* closure_size, which is then the size of the type that Kokkos launches */
  KSTAT_FILLED_MECHANISM = 1 << 3, /* mechanism, as Kokkos's own trait gives it */
  KSTAT_FILLED_KOKKOS = 1 << 4,    /* kokkos_version, backend and exec_space */
  KSTAT_FILLED_MEMBERS = 1 << 5,   /* member_count and member_types_size */
  KSTAT_FILLED_VIEWS = 1 << 6,     /* one of the two flags for a View's layout; from version 2 */
  KSTAT_FILLED_TUNED = 1 << 7      /* untuned_mechanism; from version 2 */
};

/* Bits of `traits`. */
enum {
  KSTAT_TRAIT_TRIVIALLY_COPYABLE = 1 << 0,
  KSTAT_TRAIT_TRIVIALLY_DESTRUCTIBLE = 1 << 1,
  KSTAT_TRAIT_STANDARD_LAYOUT = 1 << 2,
  KSTAT_TRAIT_EMPTY = 1 << 3,
  KSTAT_TRAIT_LAMBDA = 1 << 4
};

/* Bits of `flags`. From Kokkos 4.7, KOKKOS_ENABLE_IMPL_VIEW_LEGACY decides between the two for Views. Neither is set in
 * version 1, or for a Kokkos that the hook does not know; an estimate then allows for both layouts. */
enum {
  KSTAT_FLAG_UNKNOWN_KOKKOS = 1 << 0, /* built against a Kokkos that is newer than the hook */
  KSTAT_FLAG_NAME_CUT = 1 << 1,       /* a name is longer than a compiler can copy */
  KSTAT_FLAG_SCAN_TOTAL = 1 << 2,     /* a scan that returns its total */
  KSTAT_FLAG_SCAN_EITHER = 1 << 3,    /* a scan, on a Kokkos that does not tell the two kinds apart */
  KSTAT_FLAG_OCCUPANCY = 1 << 4,      /* the policy carries a desired occupancy */
  KSTAT_FLAG_GENERIC = 1 << 5,        /* CUDA without nvcc or before Volta, or SYCL for a GPU that is not Intel's */
  KSTAT_FLAG_LEGACY_VIEWS = 1 << 6,   /* Views have the layout of Kokkos 3 and 4 */
  KSTAT_FLAG_MDSPAN_VIEWS = 1 << 7,   /* Views are built on mdspan, as is usual from Kokkos 4.7 */
  KSTAT_FLAG_TUNING = 1 << 8,         /* built with a tuning header, so the size need not give the mechanism */
  KSTAT_FLAG_TUNING_IDLE = 1 << 9,    /* built with one, on a Kokkos or backend where it does nothing */
  KSTAT_FLAG_RULED = 1 << 10,         /* one of its rules fits this kernel, or it has a threshold */
  KSTAT_FLAG_ARGUMENT = 1 << 11,      /* launched outside Kokkos, and always as a kernel's argument */
  KSTAT_FLAG_DEBUG = 1 << 12          /* the device code checks bounds, or is not optimised */
};

/* In each of these, zero stands for none or unknown. */
enum { KSTAT_PATTERN_FOR = 1, KSTAT_PATTERN_REDUCE, KSTAT_PATTERN_SCAN };
enum { KSTAT_POLICY_RANGE = 1, KSTAT_POLICY_MDRANGE, KSTAT_POLICY_TEAM, KSTAT_POLICY_OTHER };
enum { KSTAT_HINT_NONE = 1, KSTAT_HINT_LIGHT, KSTAT_HINT_HEAVY, KSTAT_HINT_FORCE_GLOBAL };
enum { KSTAT_BACKEND_HOST = 1, KSTAT_BACKEND_CUDA, KSTAT_BACKEND_HIP, KSTAT_BACKEND_SYCL };
enum { KSTAT_MECHANISM_ARGUMENT = 1, KSTAT_MECHANISM_CONSTANT, KSTAT_MECHANISM_GLOBAL };
enum { KSTAT_COMPILER_GCC = 1, KSTAT_COMPILER_CLANG, KSTAT_COMPILER_NVCC, KSTAT_COMPILER_NVHPC, KSTAT_COMPILER_INTEL };

typedef struct kstat_record {
  kstat_u64 functor_size; /* Of the user's own type. First, as in Kokkos PR #6844. */
  kstat_u64 magic;
  kstat_u32 version;
  kstat_u32 filled;
  kstat_u64 digest;       /* Tells this record from another that later lies at the same address. */
  kstat_u64 name_hash;    /* 64-bit FNV-1a of the functor's name. */
  kstat_u64 closure_size; /* Only in CUDA and HIP builds. */
  kstat_u32 functor_align;
  kstat_u32 traits;
  kstat_u32 flags;
  kstat_u32 kokkos_version;   /* major * 10000 + minor * 100 + patch */
  kstat_u32 compiler_version; /* The same form. */
  kstat_u32 max_threads;      /* The launch bounds; both zero where there are none. */
  kstat_u32 min_blocks;
  kstat_u32 reducer_size; /* The reducer object that travels with the functor, if there is one. */
  kstat_u32 functor_name_size;
  kstat_u32 tag_name_size;
  kstat_u8 pattern;
  kstat_u8 policy;
  kstat_u8 rank;       /* Of an MDRangePolicy. */
  kstat_u8 index_size; /* Zero where the policy leaves the index type to its execution space. */
  kstat_u8 hint;
  kstat_u8 backend; /* The build's GPU backend, whichever space this kernel runs in. */
  kstat_u8 mechanism;
  kstat_u8 compiler;
  char exec_space[32]; /* The execution space's name. */
  kstat_u32 member_count;
  kstat_u32 member_types_size; /* The length of all the members' types' names. */
  kstat_u8 untuned_mechanism;  /* Kokkos's own choice, where a tuning header made another. */
  kstat_u8 reserved[55];
  /* The functor's name, then the work tag's, with no terminators. What does not fit lies straight after the record. */
  char names[KSTAT_RECORD_NAME_BYTES];
} kstat_record;

/* One member of a reflected functor, followed by those inside it. `member_count` of these lie at the first multiple of
 * 8 bytes after the record and its names. Then come their types' names, with no terminators. */
typedef struct kstat_member {
  kstat_u64 offset; /* From the start of the functor. */
  kstat_u64 size;
  kstat_u32 align;
  kstat_u32 depth; /* Zero for a member of the functor itself. */
  kstat_u32 type_size;
  kstat_u32 reserved;
} kstat_member;

/* The types of the hook's ELF notes, whose owner is "kstat". Each file that is built against a Kokkos that the hook
 * does not know leaves this one. It holds that version as one uint32_t. */
#define KSTAT_NOTE_UNKNOWN_KOKKOS 1
/* Each hooked file that can see Kokkos's configuration leaves this one. It is empty; its local symbol,
 * `kstat_hooked_file`, tells which files had the hook. */
#define KSTAT_NOTE_HOOKED_FILE 2
/* Each hooked file with a tuning header leaves this one. It holds a kstat_tuning, and then the header as lines of text:
 * the arguments of each KSTAT_RULE, "for KERNEL" for each KSTAT_FOR after it, "threshold BYTES" and "only safe moves".
 * A zero byte ends the text. */
#define KSTAT_NOTE_TUNING 3
typedef struct kstat_tuning {
  kstat_u32 kokkos_version;
  kstat_u32 flags; /* KSTAT_FLAG_GENERIC, and one of the two flags for a tuning header. */
} kstat_tuning;
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif

/* Outside the guard, for a program that includes this header after the hook has. */
#ifndef KSTAT_DETAIL_NO_STDINT
#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */
#endif
