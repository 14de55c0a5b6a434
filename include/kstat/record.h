/* The record: what is known of one kernel at compile time. docs/record.md describes each field.
 *
 * Records live on in users' binaries, so no field ever moves or changes its meaning. A later format takes its bytes
 * from `reserved` and announces them with a new bit in `filled`. */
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

/* Bits of `flags`. */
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
  kstat_u64 functor_size; /* First, as in Kokkos PR #6844. */
  kstat_u64 magic;
  kstat_u32 version;
  kstat_u32 filled;
  kstat_u64 digest;    /* Tells this record from another that later lies at the same address. */
  kstat_u64 name_hash; /* 64-bit FNV-1a of the functor's name. */
  kstat_u64 closure_size;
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
  kstat_u8 rank;
  kstat_u8 index_size; /* Zero where the policy leaves the index type to its execution space. */
  kstat_u8 hint;
  kstat_u8 backend; /* The build's GPU backend, whichever space this kernel runs in. */
  kstat_u8 mechanism;
  kstat_u8 compiler;
  char exec_space[32];
  kstat_u32 member_count;
  kstat_u32 member_types_size;
  kstat_u8 untuned_mechanism; /* Kokkos's own choice, where a tuning header made another. */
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

/* An ELF note, of owner "kstat", that the hook leaves where it does not know the Kokkos version. It holds that version
 * as one uint32_t. */
#define KSTAT_NOTE_UNKNOWN_KOKKOS 1
/* An empty note of the same owner, which every hooked file leaves under the local symbol `kstat_hooked_file`. */
#define KSTAT_NOTE_HOOKED_FILE 2
/* A note of the same owner, which every file leaves that had a tuning header. It holds a kstat_tuning, and then that
 * header's rules as text, one to a line. */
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
