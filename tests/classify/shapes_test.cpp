// The limits on tiles and teams. The figures are from Kokkos's source, where each generation checks a launch.
#include "classify/shapes.hpp"

#include <doctest/doctest.h>

#include <cstring>
#include <random>

namespace kstat::test {
namespace {

struct Launched {
  Version kokkos = 40500;
  const char* arch = "sm_80";
  Pattern pattern = Pattern::for_each;
  std::uint32_t bounds = 0;
  std::optional<std::uint32_t> registers = std::nullopt;
  std::optional<std::uint32_t> least_registers = std::nullopt;
};

Shape tile_of(std::initializer_list<std::uint64_t> sizes, bool iterates_right = false) {
  Shape shape{};
  std::copy(sizes.begin(), sizes.end(), std::begin(shape.tile));
  shape.is_default_tile = std::count(sizes.begin(), sizes.end(), 0) != 0 ? 1 : 0;
  shape.iterates_right = iterates_right ? 1 : 0;
  return shape;
}

Shape team_of(std::uint64_t size, std::uint64_t vector, std::uint64_t per_team = 0, std::uint64_t per_thread = 0) {
  Shape shape{};
  std::tie(shape.team_size, shape.vector_length) = std::tie(size, vector);
  std::tie(shape.team_scratch[0], shape.thread_scratch[0]) = std::tie(per_team, per_thread);
  return shape;
}

// The size that fits, with a question mark if the refusal is not sure. Rank 0 is a team.
std::string fitting(const Launched& how, std::uint32_t rank, const Shape& shape) {
  Site site;
  site.policy = rank != 0 ? Policy::mdrange : Policy::team;
  std::tie(site.rank, site.pattern, site.max_threads) = std::tie(rank, how.pattern, how.bounds);
  DeviceCode code;
  code.registers = how.registers;
  code.least_registers = how.least_registers ? how.least_registers : how.registers;
  const std::optional<Refusal> found = refusal_of({site, how.kokkos, *find_gpu(how.arch), &code}, shape);
  return found ? std::to_string(found->fits) + (found->is_sure ? "" : "?") : "launches";
}

TEST_CASE("a tile is held to the tightest of the block, Kokkos, the launch bounds and the registers") {
  CHECK(fitting({}, 2, tile_of({32, 32})) == "launches");
  CHECK(fitting({}, 2, tile_of({1025, 1})) == "1024");
  CHECK(fitting({.kokkos = 50200}, 2, tile_of({32, 32})) == "512");
  CHECK(fitting({.kokkos = 50200, .arch = "gfx90a"}, 2, tile_of({32, 32})) == "launches");
  CHECK(fitting({.bounds = 96}, 2, tile_of({32, 4})) == "96");
  CHECK(fitting({.registers = 128}, 2, tile_of({32, 16})) == "launches");
  CHECK(fitting({.registers = 129}, 2, tile_of({32, 16})) == "384");
  CHECK(fitting({.arch = "gfx90a", .registers = 129}, 2, tile_of({32, 16})) == "launches");
  CHECK(fitting({}, 2, tile_of({std::uint64_t{1} << 32U, std::uint64_t{1} << 32U})) == "1024");
}

TEST_CASE("a reduction's block is a power of two") {
  CHECK(fitting({.pattern = Pattern::reduce, .registers = 129}, 2, tile_of({257, 1})) == "256");
  CHECK(fitting({.pattern = Pattern::reduce, .registers = 129}, 0, team_of(384, 1)) == "256");
  CHECK(fitting({.registers = 129}, 0, team_of(384, 1)) == "launches");
}

TEST_CASE("a deep tile fails on NVIDIA, or loses work where Kokkos cuts its block") {
  CHECK(fitting({.kokkos = 40400}, 3, tile_of({1, 1, 128})) == "64");
  CHECK(fitting({.kokkos = 40400, .pattern = Pattern::reduce}, 3, tile_of({1, 1, 128})) == "launches");
  CHECK(fitting({.kokkos = 40400, .arch = "gfx90a"}, 3, tile_of({1, 1, 128})) == "launches");
  CHECK(fitting({}, 3, tile_of({1, 1, 64})) == "launches");
  CHECK(fitting({}, 3, tile_of({1, 1, 2048})) == "64?");
  CHECK(fitting({.kokkos = 50002}, 3, tile_of({1, 1, 128})) == "64");
  CHECK(fitting({}, 3, tile_of({1, 1, 2049})) == "1024");
  CHECK(fitting({.kokkos = 50200}, 3, tile_of({1, 1, 128})) == "64");
  CHECK(fitting({.kokkos = 50200}, 3, tile_of({1, 1, 128}, true)) == "launches");
  CHECK(fitting({.kokkos = 50200}, 6, tile_of({1, 1, 1, 1, 16, 8})) == "64");
}

TEST_CASE("a default tile ignores the launch bounds until Kokkos 5.2") {
  CHECK(fitting({.bounds = 128}, 5, tile_of({0, 0, 0, 0, 0})) == "128");
  CHECK(fitting({.kokkos = 50200, .bounds = 128}, 5, tile_of({0, 0, 0, 0, 0})) == "launches");
  CHECK(fitting({.registers = 255}, 6, tile_of({0, 0, 0, 0, 0, 0})) == "launches");
}

TEST_CASE("a refusal is not sure where kstat did not see what decides it") {
  CHECK(fitting({}, 2, tile_of({0, 128})) == "1024?");
  CHECK(fitting({.kokkos = 50100}, 2, tile_of({32, 32})) == "512?");
  CHECK(fitting({.kokkos = 60000}, 2, tile_of({64, 32})) == "512?");
  CHECK(fitting({.registers = 130, .least_registers = 128}, 2, tile_of({32, 16})) == "384?");
  CHECK(fitting({}, 0, team_of(0, 0, 49000)) == "48872?");
}

TEST_CASE("a team counts its vector lanes, and its scratch counts each thread") {
  CHECK(fitting({}, 0, team_of(64, 32)) == "1024");
  CHECK(fitting({}, 0, team_of(128, 1, 48104)) == "launches");
  CHECK(fitting({}, 0, team_of(128, 1, 0, 400)) == "48104");
  CHECK(fitting({.kokkos = 50200}, 0, team_of(128, 1, 0, 400)) == "launches");
  Shape large = team_of(0, 0);
  large.team_scratch[1] = 90 << 20;
  CHECK(fitting({}, 0, large) == "launches");
  CHECK(fitting({.kokkos = 50200}, 0, large) == std::to_string(80 << 20));
}

TEST_CASE("the largest shapes lead by each measure, in whatever order they come") {
  std::mt19937 random(22);
  for (int round = 0; round < 200; ++round) {
    std::vector<Shape> all(1 + random() % 8);
    Measures most{};
    for (Shape& shape : all) {
      shape = team_of(random() % 4, random() % 3, random() % 5, random() % 2);
      shape.team_scratch[1] = random() % 3;
      for (std::size_t i = 0; i < most.size(); ++i) most.at(i) = std::max(most.at(i), measures_of(shape).at(i));
    }
    std::array<std::vector<Shape>, 2> kept;
    for (std::vector<Shape>& largest : kept) {
      std::shuffle(all.begin(), all.end(), random);
      for (const Shape& shape : all) keep_largest(largest, shape);
    }
    REQUIRE(kept[0].size() == kept[1].size());
    CHECK(std::memcmp(kept[0].data(), kept[1].data(), kept[0].size() * sizeof(Shape)) == 0);
    for (std::size_t i = 0; i < most.size(); ++i) {
      CHECK(std::any_of(kept[0].begin(), kept[0].end(),
                        [&](const Shape& shape) { return measures_of(shape).at(i) == most.at(i); }));
    }
  }
}

}  // namespace
}  // namespace kstat::test
