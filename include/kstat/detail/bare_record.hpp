// record.h without the <stdint.h> that it gives to other programs. traits.hpp says why.
#ifndef KSTAT_DETAIL_BARE_RECORD_HPP
#define KSTAT_DETAIL_BARE_RECORD_HPP

#define KSTAT_DETAIL_NO_STDINT
#include "../record.h"
#undef KSTAT_DETAIL_NO_STDINT

#endif
