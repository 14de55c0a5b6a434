// Makes libkstat.so the Kokkos tool of a program that links it, with no environment variable:
//
//   Kokkos::Tools::Experimental::set_callbacks(kstat::event_set());
//   Kokkos::initialize(argc, argv);
#ifndef KSTAT_EVENT_SET_HPP
#define KSTAT_EVENT_SET_HPP

#include <Kokkos_Core.hpp>

// Fills in Kokkos's struct, which has had one layout since 3.4. `kokkos_will_init` is whether Kokkos calls its `init`.
extern "C" void kstat_fill_event_set(void* set, bool kokkos_will_init);

namespace kstat {

inline Kokkos::Tools::Experimental::EventSet event_set() {
#ifdef KSTAT_DISABLE
  return Kokkos::Tools::Experimental::get_callbacks();
#else
  Kokkos::Tools::Experimental::EventSet set{};
  kstat_fill_event_set(&set, KOKKOS_VERSION >= 30500);
  return set;
#endif
}

}  // namespace kstat

#endif
