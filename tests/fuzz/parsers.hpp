// Each parser takes any bytes, and returns how many things it found. Bad input gives zero, never an exception.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <string_view>

namespace kstat::test {

using Parser = std::size_t (*)(std::string_view bytes);

const std::map<std::string, Parser>& parsers();

// With a few bytes or numbers changed, and sometimes cut short.
std::string mutated(std::string bytes, std::mt19937& random);

// How many of `rounds` mutations of `seed` gave another result than the seed itself.
std::size_t changed_results(const std::string& parser, const std::string& seed, int rounds);

}  // namespace kstat::test
