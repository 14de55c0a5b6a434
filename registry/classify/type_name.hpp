// A C++ type's name as a tree, the same whether GCC, Clang, nvcc or the demangler spelled it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kstat {

struct TypeName {
  // A namespace, class, function or lambda. A value, or a type that is none of these, is one step with its text.
  struct Step {
    std::string name;  // Empty for a lambda.
    std::vector<TypeName> arguments = {};
    std::vector<TypeName> parameters = {};  // Of a function or a lambda, where they are spelled.
    bool is_function = false;
    bool is_lambda = false;
    // Each speller counts lambdas in its own way, but all in the order of the source. Zero if it is not spelled.
    std::uint64_t number = 0;
    bool shows_number = false;  // It counts within the function, and so means something to a reader.
    std::string place = {};     // Clang's `FILE:LINE`, without the folder.
  };

  std::vector<Step> steps;
  std::string qualifiers;  // As `const*`.
  bool is_local = false;   // In an anonymous namespace, which is no step.

  bool is_lambda() const { return !steps.empty() && steps.back().is_lambda; }
  bool is_in(std::string_view scope) const { return steps.size() > 1 && steps.front().name == scope; }
};

// Takes any text. nvcc's wrapper around a lambda becomes that lambda.
TypeName parse_type(std::string_view text);

// What `canonical` spells, besides the steps' names. A lambda's number and place are never spelled.
struct Detail {
  bool arguments = true;
  bool parameters = false;
  bool spaces = true;  // Else every execution space is one word, and so is every memory space.
  bool layouts = true;
};

std::string canonical(const TypeName& type, Detail detail = {});

// The numbers of all lambdas in it, in the order in which they are spelled.
std::vector<std::uint64_t> lambda_numbers(const TypeName& type);

// Whether they can be one type, given that compilers leave out default arguments and a Clang lambda's function, and
// spell an enumerator by name where the demangler has its value.
bool may_be_same(const TypeName& a, const TypeName& b);

}  // namespace kstat
