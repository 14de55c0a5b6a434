// Overloads of create_mirror_view_and_copy that a host build picks instead of Kokkos's own. Each reports the copy that
// a GPU build would make, and calls Kokkos's function.
#ifndef KSTAT_DETAIL_KOKKOS_MIRROR_HPP
#define KSTAT_DETAIL_KOKKOS_MIRROR_HPP

#include "kokkos_config.hpp"
#include "std_names.hpp"
#include "transfers.hpp"

#ifdef KSTAT_DETAIL_WATCHES_TRANSFERS
namespace kstat::detail {

template <class Space, class = void>
inline constexpr bool is_execution_space = false;
template <class Space>
inline constexpr bool is_execution_space<Space, enable_if_t<is_same_v<Space, typename Space::execution_space>>> = true;

template <class Property, class = void>
inline constexpr bool names_space = false;
template <class Property>
inline constexpr bool names_space<Property, void_t<typename Property::memory_space>> = true;

template <class>
inline constexpr bool is_kokkos_view = false;
template <class T, class... P>
inline constexpr bool is_kokkos_view<Kokkos::View<T, P...>> = true;
template <class T, class... P>
inline constexpr bool is_kokkos_view<Kokkos::DynRankView<T, P...>> = true;
template <class T, class... P>
inline constexpr bool is_kokkos_view<Kokkos::Experimental::OffsetView<T, P...>> = true;
template <class T, class... P>
inline constexpr bool is_kokkos_view<Kokkos::Experimental::DynamicView<T, P...>> = true;

// A View that names no space is on the device. One that names the host's memory may be on either side.
template <class Target, class Source>
inline constexpr bool changes_side = false;
template <class Target, template <class, class...> class Kind, class T, class... P>
inline constexpr bool changes_side<Target, Kind<T, P...>> = is_execution_space<Target>
                                                                ? ((names_space<P> && !is_execution_space<P>) || ...)
                                                                : !(names_space<P> || ...);

// Lasts for as long as Kokkos's function runs.
class MirrorCall {
 public:
  template <class Target, class Source>
  MirrorCall(const Target& /*target*/, const Source& source) {
    if (transfer_receiver() == nullptr) return;
    detail::tell_of(changes_side<Target, Source> ? TransferEvent::begin_mirror : TransferEvent::begin_unclear_mirror,
                    source);
  }
  MirrorCall(const MirrorCall&) = delete;
  MirrorCall& operator=(const MirrorCall&) = delete;
  ~MirrorCall() { tell(TransferEvent::end_mirror); }
};

// It is a template, so that no string is made of it before std::string is defined.
template <class>
inline constexpr const char* no_name = "";

template <class Type>
using Bare = remove_const_t<remove_reference_t<Type>>;

// With two memory spaces, Kokkos makes a real copy and reports it.
template <class Target, class Source>
using IfSameMemory = enable_if_t<is_same_v<typename Target::memory_space, typename Source::memory_space>>;

template <class Target, class Source>
inline constexpr bool are_const = is_same_v<Target, const Bare<Target>&>&& is_same_v<Source, const Bare<Source>&>;

}  // namespace kstat::detail

namespace Kokkos {

// Kokkos takes const references. So this is the better match unless both arguments are const, as it then passes them.
template <class Target, class Source, class... Name,
          class = ::kstat::detail::enable_if_t<::kstat::detail::is_kokkos_view<::kstat::detail::Bare<Source>> &&
                                               !::kstat::detail::are_const<Target, Source>>,
          class = ::kstat::detail::IfSameMemory<::kstat::detail::Bare<Target>, ::kstat::detail::Bare<Source>>>
auto create_mirror_view_and_copy(Target&& target, Source&& source, Name&&... name) {
  const auto& const_target = target;
  const auto& const_source = source;
  const ::kstat::detail::MirrorCall call(const_target, const_source);
  return create_mirror_view_and_copy(const_target, const_source, static_cast<Name&&>(name)...);
}

// Later versions pass every call on to one with a temporary, which the overload above takes. These two are more
// specialised than Kokkos's, which alone has a fourth parameter.
#ifdef KSTAT_DETAIL_MIRRORS_DIRECTLY
template <class Target, class T, class... P, class = ::kstat::detail::IfSameMemory<Target, View<T*, P...>>>
auto create_mirror_view_and_copy(const Target& target, const View<T*, P...>& source,
                                 const ::kstat::detail::String& name = ::kstat::detail::no_name<T>) {
  const ::kstat::detail::MirrorCall call(target, source);
  return create_mirror_view_and_copy(target, source, name, nullptr);
}
template <class Target, class T, ::kstat::detail::size_t N, class... P,
          class = ::kstat::detail::IfSameMemory<Target, View<T[N], P...>>>
auto create_mirror_view_and_copy(const Target& target, const View<T[N], P...>& source,
                                 const ::kstat::detail::String& name = ::kstat::detail::no_name<T>) {
  const ::kstat::detail::MirrorCall call(target, source);
  return create_mirror_view_and_copy(target, source, name, nullptr);
}
#endif

}  // namespace Kokkos
#endif

#endif
