// The arguments of the kernels in the samples. The tests take the expected sizes from here.
#pragma once

struct Small {
  int* out;
  int value;
};

// Its size needs more than one byte, in a cubin and in MessagePack.
struct Large {
  double* out;
  double values[100];
};

struct Huge {
  char* out;
  char values[40000];
};

struct Range {
  long begin, end;
};
