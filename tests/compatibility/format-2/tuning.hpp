/* Launch mechanisms for Kokkos kernels, from kstat tune. To apply them, compile every file with the flags that
 * kstat flags --tuning THIS_FILE prints. The first rule that fits a kernel counts:
 * KSTAT_RULE(mechanism, pattern, policy, functor, work tag, size) */
#define KSTAT_TUNING \
  /* With no rule and no hint, a smaller closure is an argument */ \
  KSTAT_THRESHOLD(2048) \
  /* Grows [Id<3>] */ \
  KSTAT_RULE(global, for, range, "Grows", "Id", any) \
  /* Untouched [Id<6>] */ \
  KSTAT_RULE(kokkos, for, range, "Untouched", "Id", any) \
  /* first_twin::lambda#1 [Id<12>] */ \
  KSTAT_RULE(global, for, range, "lambda", "Id", cuda_functor(616)) \
  /* lone_lambda::lambda#1 [Id<14>] */ \
  KSTAT_RULE(global, for, range, "lambda", "Id", cuda_closure(752)) \
  /* All other kernels keep Kokkos's choice. */
