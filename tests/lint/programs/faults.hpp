// For each rule a faulty kernel and a correct twin, in four places: in the functor itself, behind a loop helper, in a
// base class, and in an array of structs.
// Labels are as `bad host-view base`.
#pragma once

#include <Kokkos_Core.hpp>
#include <memory>
#include <string>
#include <vector>

using Values = Kokkos::View<double*>;
using HostValues = Kokkos::View<double*, Kokkos::HostSpace>;

// What a kernel holds. Each has one way to read a number.
struct BadReference {
  const double& number;
  KOKKOS_FUNCTION double at(int /*i*/) const { return number; }
};
struct GoodReference {
  double number;
  KOKKOS_FUNCTION double at(int /*i*/) const { return number; }
};

struct BadView {
  Values device;
  HostValues mirror;
  KOKKOS_FUNCTION double at(int i) const { return mirror.data()[i]; }
};
// It holds a mirror too, and takes only an extent from it.
struct IdleView {
  Values device;
  HostValues mirror;
  KOKKOS_FUNCTION double at(int i) const { return device.data()[i] + static_cast<double>(mirror.extent(0)); }
};
struct GoodView {
  Values device;
  KOKKOS_FUNCTION double at(int i) const { return device.data()[i]; }
};

// No GPU compiler takes a call of the container's own functions.
struct BadContainer {
  std::shared_ptr<double> numbers;
  KOKKOS_FUNCTION double at(int i) const { return (*reinterpret_cast<const double* const*>(&numbers))[i]; }
};
struct GoodContainer {
  Kokkos::Array<double, 2> numbers;
  KOKKOS_FUNCTION double at(int /*i*/) const { return numbers[0]; }
};

struct BadPointer {
  const double* numbers;
  KOKKOS_FUNCTION double at(int i) const { return numbers[i]; }
};
struct GoodPointer {
  const double* numbers;
  KOKKOS_FUNCTION double at(int i) const { return numbers[i]; }
};

struct Shape {
  double side = 1;
  KOKKOS_FUNCTION virtual double area() const { return side * side; }
};
// It takes the table's address as a call through a base would. A plain call here would be made directly.
struct BadVirtual {
  Shape shape;
  KOKKOS_FUNCTION double at(int /*i*/) const { return **reinterpret_cast<const char* const*>(&shape) * 0.0; }
};
struct GoodVirtual {
  double side;
  KOKKOS_FUNCTION double at(int /*i*/) const { return side * side; }
};

template <class Held>
struct Direct {
  Held held;
  Values out;
  KOKKOS_FUNCTION void operator()(int i) const { out(i) = held.at(i); }
};

template <class Held>
struct Base : Held {
  Values out;
  KOKKOS_FUNCTION void operator()(int i) const { out(i) = Held::at(i); }
};

template <class Held>
struct Array {
  Values out;
  Held held[3];
  KOKKOS_FUNCTION void operator()(int i) const { out(i) = held[i % 3].at(i); }
};

template <class Held>
struct Helped : Direct<Held> {};

template <class Body>
void par_for(const std::string& label, const Body& body) {
  Kokkos::parallel_for(
      label, 1, KOKKOS_LAMBDA(int i) { body(i); });
}
