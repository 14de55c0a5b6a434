// A type's name at compile time, without RTTI.
#ifndef KSTAT_DETAIL_TYPE_NAME_HPP
#define KSTAT_DETAIL_TYPE_NAME_HPP

#include "traits.hpp"

namespace kstat::detail {

// A stand-in for std::string_view.
struct Text {
  const char* data;
  size_t size;

  template <size_t N>
  constexpr bool has_at(size_t position, const char (&part)[N]) const {
    if (position + N - 1 > size) return false;
    for (size_t i = 0; i + 1 < N; ++i) {
      if (data[position + i] != part[i]) return false;
    }
    return true;
  }
};

template <class T>
constexpr Text signature() {
  return {__PRETTY_FUNCTION__, sizeof(__PRETTY_FUNCTION__) - 1};
}

// Where this compiler puts T in the signature, learnt from a type whose name is known.
inline constexpr size_t name_start = [] {
  size_t position = 0;
  while (position < signature<double>().size && !signature<double>().has_at(position, "double")) ++position;
  return position;
}();
inline constexpr size_t name_frame = signature<double>().size - (sizeof("double") - 1);

// Empty on a compiler that leaves template arguments out of its signatures.
template <class T>
inline constexpr Text type_name = name_start < signature<double>().size
                                      ? Text{signature<T>().data + name_start, signature<T>().size - name_frame}
                                      : Text{"", 0};

// Compilers bound the iterations of each loop in a constant expression, so long names are walked in blocks.
inline constexpr size_t block_size = 65536;

inline constexpr uint64_t fnv_basis = 0xcbf29ce484222325;
inline constexpr uint64_t fnv_prime = 0x100000001b3;

constexpr uint64_t fnv1a(Text text) {
  uint64_t hash = fnv_basis;
  for (size_t i = 0; i < text.size;) {
    const size_t end = text.size - i < block_size ? text.size : i + block_size;
    while (i < end) hash = (hash ^ static_cast<unsigned char>(text.data[i++])) * fnv_prime;
  }
  return hash;
}

// The part after the last `::`.
constexpr Text unqualified(Text name) {
  size_t start = name.size;
  while (start > 0 && name.data[start - 1] != ':') --start;
  return {name.data + start, name.size - start};
}

// No trait tells a lambda, but its name does. GCC ends it with `<lambda(int)>`, Clang with `(lambda at a.cpp:1:2)`,
// EDG with `lambda [](int)->void`, and nvcc hands Kokkos a wrapper around an extended lambda.
constexpr bool names_a_lambda(Text name) {
  if (name.has_at(0, "__nv_hdl_wrapper_t<") || name.has_at(0, "__nv_dl_wrapper_t<") || name.has_at(0, "lambda [")) {
    return true;
  }
  if (name.size < 2) return false;
  const bool in_angles = name.data[name.size - 1] == '>';
  size_t open = name.size - (in_angles ? 2 : 1);
  if (name.data[open] != ')') return false;
  for (int depth = 1; depth > 0;) {
    if (open == 0 || name.size - open > block_size) return false;
    --open;
    depth += (name.data[open] == ')' ? 1 : 0) - (name.data[open] == '(' ? 1 : 0);
  }
  constexpr size_t gcc_prefix = sizeof("<lambda") - 1;
  return in_angles ? open >= gcc_prefix && name.has_at(open - gcc_prefix, "<lambda") : name.has_at(open, "(lambda at ");
}

}  // namespace kstat::detail

#endif
