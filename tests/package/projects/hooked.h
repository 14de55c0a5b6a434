// Compiles only if the hook came before it. The project's control build, with no hook, defines UNHOOKED.
#if defined(KSTAT_HOOK_HPP) == defined(UNHOOKED)
#error The hook is not as expected
#endif
