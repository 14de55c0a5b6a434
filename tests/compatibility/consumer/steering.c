#include <kstat/kstat.h>

void steer(void) {
  kstat_pause();
  kstat_resume();
  kstat_range_push("inner");
  kstat_marker("marker");
  kstat_range_pop();
  kstat_flush();
}
