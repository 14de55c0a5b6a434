#include "hooked.h"

int main() { return 0; }
