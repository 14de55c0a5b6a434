#include "profile/id_map.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>

TEST_CASE("an IdMap holds what a std::map does, in the order of arrival and at fixed addresses") {
  std::mt19937_64 random(7);
  for (const unsigned shift : {0U, 20U, 52U}) {
    kstat::IdMap<int> map;
    std::map<kstat::Id, const int*> model;
    std::vector<kstat::Id> order;
    CHECK_THROWS_AS(map.at(0), std::out_of_range);
    for (int i = 0; i < 5000; ++i) {
      const kstat::Id id = random() % 3000 << shift;
      REQUIRE(map.contains(id) == (model.count(id) != 0));
      const auto [entry, is_new] = map.try_emplace(id, i);
      REQUIRE(model.try_emplace(id, &entry->second).second == is_new);
      REQUIRE(&map.at(id) == model.at(id));
      REQUIRE((map[id] == i) == is_new);
      if (is_new) order.push_back(id);
    }
    std::vector<kstat::Id> held;
    for (const auto& [id, value] : map) held.push_back(id);
    CHECK(held == order);
  }
}
