// Wraps DualView's modify, sync and need_sync. In a host build they tell no tool and call nothing that could be
// overloaded, so only the preprocessor can reach them.
//
// One macro is left defined: `impl_report_host_sync`, a name of Kokkos's that first occurs just before those members.
// There it adds the wrappers to the class, and pops macros that rename Kokkos's own members. The class's last member,
// `extent_int`, pops them again, so no other code sees them. The class keeps its name and its layout.
//
// It has no guard, since Clang's precompiled headers lose the pushed macros. Without those the class stays as it is.
// clang-format off
// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#pragma GCC system_header

#define KSTAT_DETAIL_PRAGMA(text) _Pragma(#text)
#define KSTAT_DETAIL_PUSH(name) KSTAT_DETAIL_PRAGMA(push_macro(#name))
#ifdef __clang__
#define KSTAT_DETAIL_POP(name) \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wignored-pragmas\"") \
  KSTAT_DETAIL_PRAGMA(pop_macro(#name)) _Pragma("clang diagnostic pop")
#else
#define KSTAT_DETAIL_POP(name) KSTAT_DETAIL_PRAGMA(pop_macro(#name))
#endif
#define KSTAT_DETAIL_EACH_RENAMED(X) \
  X(modify) X(modify_host) X(modify_device) X(sync) X(sync_host) X(sync_device) \
  X(need_sync) X(need_sync_host) X(need_sync_device) X(modified_flags) X(extent_int)

KSTAT_DETAIL_EACH_RENAMED(KSTAT_DETAIL_PUSH)
#define modify kstat_modify
#define modify_host kstat_modify_host
#define modify_device kstat_modify_device
#define sync kstat_sync
#define sync_host kstat_sync_host
#define sync_device kstat_sync_device
#define need_sync kstat_need_sync
#define need_sync_host kstat_need_sync_host
#define need_sync_device kstat_need_sync_device
#define modified_flags(index) ::kstat::detail::DualViewFlag(modified_flags.data(), index)
#define extent_int KSTAT_DETAIL_EACH_RENAMED(KSTAT_DETAIL_POP) extent_int
KSTAT_DETAIL_EACH_RENAMED(KSTAT_DETAIL_PUSH)
#undef modify
#undef modify_host
#undef modify_device
#undef sync
#undef sync_host
#undef sync_device
#undef need_sync
#undef need_sync_host
#undef need_sync_device
#undef modified_flags
#undef extent_int

// Some versions make `modify_host` a template, and some do not.
#define KSTAT_DETAIL_WRAP_SIDE(side) \
  void modify_##side() { modify_##side<>(); } \
  template <class...> \
  void modify_##side() { \
    kstat_modify_##side(); \
    kstat_state().modify(KstatState::side); \
  } \
  void sync_##side() { sync_##side<>(); } \
  template <class... KstatSpace> \
  void sync_##side(const KstatSpace&... kstat_space) { \
    kstat_sync_##side(kstat_space...); \
    kstat_state().sync(KstatState::side, d_view); \
  } \
  bool need_sync_##side() const { return kstat_state().need_sync(KstatState::side, kstat_need_sync_##side()); }

// It follows the `void` of a declaration, and ends with another.
#undef KSTAT_DETAIL_WRAPPERS
#define KSTAT_DETAIL_WRAPPERS \
  kstat_wrappers() {} \
  using KstatState = ::kstat::detail::DualViewState; \
  KstatState kstat_state() const { \
    return KstatState(modified_flags.data(), ::kstat::detail::names_memory_space<decltype(this)>); \
  } \
  template <class KstatSide> \
  static auto kstat_side() { return KstatState::side_of<KstatSide>(get_device_side<KstatSide>()); } \
  KSTAT_DETAIL_WRAP_SIDE(host) \
  KSTAT_DETAIL_WRAP_SIDE(device) \
  template <class KstatSide> \
  void modify() { \
    kstat_modify<KstatSide>(); \
    kstat_state().modify(kstat_side<KstatSide>()); \
  } \
  template <class KstatSide, class... KstatSpace> \
  void sync(const KstatSpace&... kstat_space) { \
    kstat_sync<KstatSide>(kstat_space...); \
    kstat_state().sync(kstat_side<KstatSide>(), d_view); \
  } \
  template <class KstatSide> \
  bool need_sync() const { return kstat_state().need_sync(kstat_side<KstatSide>(), kstat_need_sync<KstatSide>()); } \
  void
KSTAT_DETAIL_PUSH(KSTAT_DETAIL_WRAPPERS)
#undef KSTAT_DETAIL_WRAPPERS
#define KSTAT_DETAIL_WRAPPERS

#undef impl_report_host_sync
KSTAT_DETAIL_PUSH(impl_report_host_sync)
#define impl_report_host_sync \
  KSTAT_DETAIL_POP(KSTAT_DETAIL_WRAPPERS) KSTAT_DETAIL_WRAPPERS KSTAT_DETAIL_EACH_RENAMED(KSTAT_DETAIL_POP) \
  KSTAT_DETAIL_POP(impl_report_host_sync) impl_report_host_sync
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
// clang-format on
