// The bytes of its closure that a kernel in PTX reads, with all that it calls.
#pragma once

#include "read/device/decode/ptx_decoder.hpp"
#include "read/device/reads/spans.hpp"

namespace kstat::device {

Reads ptx_reads(PtxDecoder& module, const PtxFunction& kernel, const Routine& routine, const Closure& closure);

}  // namespace kstat::device
