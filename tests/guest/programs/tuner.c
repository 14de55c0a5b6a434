/* A tuner that also calls one of its own callbacks. */
#include <stdio.h>

void kokkosp_begin_context(size_t context) { printf("context %zu\n", context); }
void kokkosp_request_values(size_t context, size_t inputs, void* input, size_t outputs, void* output) {
  kokkosp_begin_context(context);
}
