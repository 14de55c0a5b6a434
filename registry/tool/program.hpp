// What the library must know of the program around it before it acts. None of these allocates.
#pragma once

namespace kstat::tool {

// A program linked with -static loads the library beside a second C library, in which threads and thread-local
// variables do not work.
bool is_static_program() noexcept;

// If so, the code that was interrupted may hold any lock, such as malloc's.
bool is_in_signal_handler() noexcept;

// Whether an address lies in the dynamic loader.
bool is_in_loader(const void* code) noexcept;

}  // namespace kstat::tool
