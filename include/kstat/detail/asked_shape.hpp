// What the hook tells kstat's library about the tile or the team of one launch.
#ifndef KSTAT_DETAIL_ASKED_SHAPE_HPP
#define KSTAT_DETAIL_ASKED_SHAPE_HPP

namespace kstat::detail {

// Users' binaries hold this layout, so no field ever moves. Zero stands for a size that is left to Kokkos.
struct AskedShape {
  using Number = __UINT64_TYPE__;
  static constexpr int most_ranks = 6;

  Number tile[most_ranks];  // A GPU build's default tile is filled in, and a host build's is not.
  Number is_default_tile;   // In some dimension.
  Number iterates_right;    // The policy says so. A GPU otherwise iterates to the left.
  Number team_size;
  Number vector_length;
  Number team_scratch[2];  // In bytes, by level.
  Number thread_scratch[2];
  Number names_space;  // The policy names its execution space, and does not take the default.
};

}  // namespace kstat::detail

#endif
