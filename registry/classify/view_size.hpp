// How large a Kokkos::View is in each kind of build. tests/gpu/oracle_test.cpp holds this against the compilers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kstat {

// nvcc gives room to empty members of an mdspan that other compilers fold away.
enum class ViewLayout : std::uint8_t { legacy, mdspan, mdspan_under_nvcc };

// What a View's size depends on. By default that of `View<double*>`.
struct ViewShape {
  std::uint32_t rank = 1;
  std::uint32_t dynamic_rank = 1;
  bool is_strided = false;
  bool is_unmanaged = false;
};

std::uint64_t view_size(ViewShape shape, ViewLayout layout);

// Of a type whose template arguments are a View's, such as a DualView. Empty if it is no template.
std::optional<ViewShape> view_shape(std::string_view type);

}  // namespace kstat
