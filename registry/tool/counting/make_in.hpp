// Objects that live as long as the memory that holds them, and are never destroyed.
#pragma once

#include <memory_resource>
#include <new>

namespace kstat::tool {

template <class T>
T* make_in(std::pmr::memory_resource& memory) {
  return new (memory.allocate(sizeof(T), alignof(T))) T;
}

}  // namespace kstat::tool
