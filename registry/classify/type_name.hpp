// A C++ type's name as a tree, the same whether GCC, Clang, nvcc or a demangler spelled it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kstat {

struct TypeName {
  // A namespace, class, function or lambda. A value, or a type that is none of these, is one component with its text.
  struct Component {
    std::string name;  // Empty for a lambda.
    std::vector<TypeName> arguments = {};
    std::vector<TypeName> parameters = {};  // Of a function or a lambda, where they are spelled.
    bool is_function = false;
    bool is_lambda = false;
    bool shows_number = false;  // It counts within the function, and so means something to a reader.
    // Each compiler counts lambdas in its own way, but all in the order of the source. Zero if it is not spelled.
    std::uint64_t number = 0;
    // Only Clang's names say where a lambda is. The file is without its folder.
    std::string file = {};
    std::uint64_t line = 0;
    std::uint64_t column = 0;
  };

  std::vector<Component> components;
  std::string qualifiers;  // As `const*`.
  bool is_local = false;   // In an anonymous namespace, which is no component.
  // A function type, an array or a member pointer that has a lambda in it, as `decltype(&F::operator())` has. Its text
  // differs between the host and the device, so all such types are taken to be one.
  bool is_made_from_lambda = false;

  bool is_lambda() const { return !components.empty() && components.back().is_lambda; }
  bool is_in(std::string_view scope) const { return components.size() > 1 && components.front().name == scope; }
  // A value with its type before it, as demanglers write an enumerator: `(Side)1`.
  bool is_cast() const;
};

// Takes any text. nvcc's wrapper around a lambda becomes that lambda.
TypeName parse_type(std::string_view text);

// What `canonical` spells, besides the components' names. A lambda's number and line are never spelled.
struct Detail {
  bool arguments = true;
  bool parameters = false;
  bool spaces = true;  // Else every execution space is one word, and so is every memory space.
  bool layouts = true;
  bool types_made_from_lambdas = false;  // Else each is one word.
};

std::string canonical(const TypeName& type, Detail detail = {});

// For a reader: `f<int>::lambda#2`, with no parameters. `left_out` stands for what a shorter name omits.
inline constexpr const char* left_out = "…";
std::string whole_name(const TypeName& type);
std::string whole_arguments(const TypeName::Component& component);
std::string own_name(const TypeName::Component& component);  // Without its arguments.
std::string with_qualifiers(std::string name, std::string_view qualifiers);

// The numbers of all lambdas in it, in the order in which they are spelled.
std::vector<std::uint64_t> lambda_numbers(const TypeName& type);

// Whether they can be one type, given that compilers leave out default arguments and a Clang lambda's function, and
// spell an enumerator by name where the demangler has its value.
bool may_be_same(const TypeName& a, const TypeName& b);

// On the device, nvcc puts each static function into a namespace `_INTERNAL_…`, whose name has the source file's
// between two hashes. The hashes differ from build to build. This takes a demangled name.
std::string without_file_scopes(std::string_view name);

}  // namespace kstat
