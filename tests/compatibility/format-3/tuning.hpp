/* Launch mechanisms for Kokkos kernels, from kstat tune. To apply them, compile every file with the flags that
 * kstat flags --tuning THIS_FILE prints. The first rule that fits a kernel counts:
 * KSTAT_RULE(mechanism, pattern, policy, functor, work tag, size) */
#define KSTAT_TUNING \
  /* An argument, or CUDA's tile or team, moves only by a rule that names it */ \
  KSTAT_ONLY_SAFE_MOVES() \
  /* With no rule and no hint, a smaller closure is an argument */ \
  KSTAT_THRESHOLD(2048) \
  /* stencil */ \
  KSTAT_RULE(argument, for, range, "Stencil", "", any) \
    KSTAT_FOR("11af323b") \
  /* fill */ \
  KSTAT_RULE(global, for, range, "lambda", "", cuda_functor(16)) \
    KSTAT_FOR("4debafb1") \
  /* rows */ \
  KSTAT_RULE(kokkos, for, team, "Rows", "", any) \
  /* All other kernels keep Kokkos's choice. */
