// How each compiler and demangler spells a lambda. No other file of the command or the library knows that.
//
//   GCC               f(int)::<lambda(int)>
//   Clang             (lambda at FILE:LINE:COLUMN), and in symbols also f(int)::$_1
//   GNU's demangler   f(int)::{lambda(int)#2}
//   LLVM's demangler  f(int)::'lambda0'(int)
//   nvcc on the host  __nv_hdl_wrapper_t<…, __nv_dl_tag<SIGNATURE, FUNCTION, NUMBER>, CALL, CAPTURES…>, or for a lambda
//                     that only the device can call, __nv_dl_wrapper_t with no CALL
//   A Layout          f::<lambda>
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kstat {

// What a lambda's name says. The texts point into that name, and are empty where it says nothing.
struct LambdaText {
  std::string_view parameters;
  std::uint64_t number = 0;
  bool shows_number = false;  // It counts within the function, and so means something to a reader.
  std::string_view file;
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  // Only nvcc's wrapper has these inside it. The others follow their function and `::`.
  std::string_view function;
  std::string_view function_parameters;
};

// Empty unless `text` is a lambda with no scope before it. A class without a name counts if Clang gives its line.
std::optional<LambdaText> read_lambda(std::string_view text);

// Clang's names have a file's whole path, which may hold any bracket. This leaves only the file's own name.
std::string without_lambda_folders(std::string_view type);

// These take a type with or without `const`. A pointer to a lambda, or an array of them, is no lambda.
bool is_lambda_type(std::string_view type);
bool is_nvcc_wrapper_type(std::string_view type);
bool is_device_only_wrapper_type(std::string_view type);
// On the host, nvcc's wrapper calls its lambda through a pointer to a function of its own. For the demangled name of
// that function, this is the wrapper's type. Empty for any other.
std::string_view wrapper_that_calls(std::string_view function);
// The class in which nvcc's wrapper holds a captured array.
bool is_nvcc_array_type(std::string_view type);

// Whether there is a lambda anywhere in the name, as in that of a loop helper.
bool mentions_lambda(std::string_view type);
// The same for nvcc's wrapper. This one also takes a mangled name.
bool mentions_nvcc_wrapper(std::string_view name);
// Clang's name for a lambda lacks its function, and nvcc's lacks the arguments of a member template.
bool hides_lambdas_function(std::string_view type);

// A quick test that errs towards yes.
bool may_mention_two_lambdas(std::string_view type);
// How many lambdas a type may hold by its name, itself included. Those that are only a scope or a parameter's type do
// not count.
std::uint64_t count_lambdas(std::string_view type);

}  // namespace kstat
