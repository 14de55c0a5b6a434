// What each heading of a table means.
const meanings = {
  Kernel: "The kernel's label, or else its functor's name.",
  Program: "The executable or library that has the kernel.",
  Application: "The program that the kernels come from.",
  Launches: "How many times it was launched.",
  Time: "The time of all its launches, as the host saw it.",
  Cost: "The time that its launches spend on the mechanism and the size, from the measurements in --costs.",
  Functor: "The bytes of your functor or lambda, with all that it captures.",
  Closure: "The bytes that Kokkos sends to the GPU at each launch: the functor, the policy and any reducer.",
  Range: "The least and the most bytes that the closure can have, where its size is not exactly known.",
  Reads: "The most bytes of the closure that the kernel's device code can read, in the functor and in the policy.",
  Headroom:
    "How many bytes the closure can grow before it crosses its threshold. " +
    "A negative number is how many it must lose to get back below it.",
  Mechanism:
    "How the closure reaches the GPU: as a kernel argument, or by an extra copy to constant or global memory. " +
    "A ? marks a borderline estimate, too near a threshold to be sure. A host kernel never goes to the GPU.",
  "Tuned from": "The mechanism that Kokkos would have chosen, where a tuning header chose another.",
  Registers: "The registers that each GPU thread uses.",
  Stack: "The bytes of stack that each GPU thread uses.",
  Occupancy: "The share of a multiprocessor's threads that the registers leave room for.",
  Arguments: "The bytes of the kernel's arguments.",
  Code: "The bytes of the kernel's machine code, for one architecture.",
  "Only in": "The kernel has no certain match between the run and the --target build, so it may be listed twice.",
  Advice: "How many changes kstat suggests. Open the row to read them.",
  Bytes: "The closure's members, and below them the bytes that the kernel reads. All bars of a column share a scale.",
  Change:
    "What happened between the old input and the new. A ? after it marks a doubtful match. " +
    "In the other columns, a ? alone is a value that one input lacks.",
  Growth: "The bytes that the closure gained or lost; or the functor, if the closure's size is unchanged or not known.",
  Offset: "Where the member starts, in bytes from the start of the functor.",
  Size: "The member's bytes, with those of the members inside it. A ≤ marks the room up to the next member.",
  Read: "Whether the device code reads it. No is certain; maybe means that an index or a pointer can reach it.",
  Member: "Its name. Members inside another are indented. A hole or padding is bytes that alignment leaves unused.",
  Type: "The member's type.",
  Instructions: "The instructions that the line compiles to, with what it inlines from libraries. Each counts once.",
  "Stack accesses": "The instructions that load from or store to the thread's stack, which is slow memory.",
  Spills: "The stack accesses that save or restore a register.",
  FP64: "The instructions that calculate in double precision.",
  "CAS loops": "The loops that repeat a compare-and-swap until it succeeds.",
  "64-bit divisions": "The divisions and remainders of 64-bit integers, each of which takes many instructions.",
  Line: "The source file and line. The one in bold matters most.",
  Text: "That line, as its file was when this page was made.",
  Severity: "An error would make the kernel fail on a GPU. A warning may.",
  Rule: "The finding's name, which a file of exceptions can use.",
  Source: "Where the functor is written.",
  Name: "The kernel, fence, copy or allocation.",
  Kind: "A launch, a fence, a copy or an allocation.",
  "Per step": "How often it happens in one time step, on average.",
  Steps: "The least and the most in any one step.",
  Ranks: "The lowest and the highest average of any rank.",
  Iterations: "The size of the range that one launch covers.",
  Instances: "The execution space instances that it ran on.",
  Origin: "Whether your code asked for it, or Kokkos added it.",
  "On a GPU": "What this copy would be in a GPU build.",
  Region: "A region of Kokkos::Profiling::pushRegion. Those inside another are indented, or follow its name.",
  Affected: "The launches directly in the region that go through constant or global memory.",
  Entries: "How many times the region was entered.",
  "Region time": "The time spent in the region and those inside it.",
  "All launches": "The launches in the region and those inside it.",
  Fences: "The fences in the region and those inside it.",
  Copies: "The deep copies in the region and those inside it.",
  Allocations: "The allocations in the region and those inside it.",
  Rules: "The thresholds that these shares are for: the application's own, or those of --rules or --threshold.",
  Argument: "The share whose closure is passed as a kernel argument.",
  Constant: "The share whose closure is first copied to constant memory.",
  Global: "The share whose closure is first copied to global memory.",
  Unknown: "The share whose mechanism is not known.",
  Borderline: "The share that is too near a threshold to be sure. It is also counted under its likeliest mechanism.",
  Evidence: "Exact, from a GPU build; an estimate; or a range, where some sizes are only bounded.",
  Share: "The mechanisms' shares as a bar.",
  Min: "The smallest size.",
  Max: "The largest size.",
};

// Where a heading means something else in the section with this ID.
const meaningsIn = {
  step: { Time: "Its time in one step.", Bytes: "The bytes that it copies or allocates in one step." },
  regions: {
    Launches: "The launches directly in the region, without those of the regions inside it.",
    Time: "The time of those launches.",
    Change: "Whether only one of the two runs has the region.",
  },
};

function meaningOf(heading, section) {
  if (/^\d+%$/.test(heading)) return `The size that ${heading} are at or below.`;
  return meaningsIn[section]?.[heading] ?? meanings[heading];
}

// Gives a table's headings their tooltips, and returns the same words as a list, for touch screens and keyboards.
function glossary(table, section) {
  const entries = [...table.tHead.rows[0].cells].map((cell) => {
    cell.title = meaningOf(cell.textContent, section) ?? "";
    return cell.title && [element("dt", {}, cell.textContent), element("dd", {}, cell.title)];
  });
  const summary = element("summary", {}, "What the headings mean");
  return element("details", { class: "glossary small" }, summary, element("dl", {}, entries));
}
