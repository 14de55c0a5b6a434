#include <doctest/doctest.h>

#include <cstddef>
#include <random>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "read/device/kernels.hpp"
#include "samples.hpp"
#include "samples/arguments.hpp"

namespace kstat::test {
namespace {

Reads reads_in(const std::string& ptx, Mechanism mechanism) {
  return device::kernels_in(ptx, "compute_90", {[=](std::string_view) { return mechanism; }}).at(0).code.reads;
}

// As "load 8+4, index 16+8".
std::string spans_in(const std::string& ptx, Mechanism mechanism) {
  const Reads reads = reads_in(ptx, mechanism);
  std::string text = reads.are_known() ? "" : std::string(word(reads.reading));
  for (const ReadSpan& span : reads.spans) {
    text += (text.empty() ? "" : ", ") + std::string(word(span.access)) + ' ' + std::to_string(span.offset) + '+' +
            (span.size == ReadSpan::to_the_end ? "all" : std::to_string(span.size));
  }
  return text + (reads.copies_to_stack == true ? ", on the stack" : "");
}

// %rd1 has the closure's address, and %rd2 an unknown number.
std::string spans_of(const std::string& body, const std::string& functions = "") {
  return spans_in(functions +
                      "\n.entry k()\n{\nmov.u64 %rd1, kokkos_impl_cuda_constant_memory_buffer;\n"
                      "ld.global.u64 %rd2, [%rd9];\n" +
                      body + "\nret;\n}\n",
                  Mechanism::constant);
}

TEST_CASE("a load is found wherever the address has gone") {
  CHECK(spans_of("ld.const.v2.u32 {%r1, %r2}, [kokkos_impl_cuda_constant_memory_buffer+40];") == "load 40+8");
  CHECK(spans_of("cvta.const.u64 %rd3, %rd1; add.s64 %rd4, %rd3, 48; @%p1 ld.u8 %rs1, [%rd4+-8];") == "load 40+1");
  CHECK(spans_of("selp.b64 %rd3, 8, 64, %p1; add.s64 %rd4, %rd1, %rd3; ld.const.f64 %fd1, [%rd4];") ==
        "load 8+8, load 64+8");
  CHECK(spans_of("// ld.const.u8 %rs1, [%rd1];\n.loc 1 2 3\n$L__BB0_1:\nld.const.L2::64B.u8 %rs1, [%rd1+1];") ==
        "load 1+1");
  CHECK(spans_in(".entry k(.param .u64 p)\n{\nld.param.u64 %rd1, [p]; ld.global.u32 %r1, [%rd1+4];\n}",
                 Mechanism::global) == "load 4+4");
}

TEST_CASE("an index keeps its constant part, and a loop its first round") {
  CHECK(spans_of("shl.b64 %rd3, %rd2, 3; add.s64 %rd4, %rd1, %rd3; ld.const.f64 %fd1, [%rd4+16];") == "index 16+8");
  CHECK(spans_of("shl.b64 %rd3, %rd2, 3; sub.s64 %rd4, %rd1, %rd3; ld.const.f64 %fd1, [%rd4+16];") ==
        "index 8+8, index 16+8");
  CHECK(spans_of("add.s64 %rd3, %rd1, 24;\nL: ld.const.f64 %fd1, [%rd3]; add.s64 %rd3, %rd3, 8; bra L;") ==
        "load 24+8, index 24+8");
}

TEST_CASE("a load counts whatever register it fills") {
  CHECK(spans_of("ldu.global.f64 %fd1, [%rd1+8];") == "load 8+8");
  CHECK(spans_of("ldu.global.f32 %f1, [%rd1+8];") == "load 8+4");
  CHECK(spans_of("atom.add.f64 %fd1, [%rd1+8], %fd2;") == "possible 0+all");
}

TEST_CASE("a few bits of an unknown choose among a few places, and more are an index") {
  const auto indexed_by = [](const std::string& instructions) {
    return spans_of(instructions + " add.s64 %rd4, %rd1, %rd3; ld.const.f64 %fd1, [%rd4+64];");
  };
  CHECK(indexed_by("and.b64 %rd3, %rd2, 24;") == "choice 64+32");
  CHECK(indexed_by("shr.u32 %r2, %r1, 30; mul.wide.u32 %rd3, %r2, 8;") == "choice 64+32");
  CHECK(indexed_by("bfe.u32 %r2, %r1, 9, 1; add.s32 %r3, %r2, -5; mul.wide.s32 %rd3, %r3, -16;") == "choice 128+24");
  CHECK(indexed_by("and.b32 %r2, %r1, 3; add.s32 %r3, %r2, 1; or.b32 %r4, %r3, 1; mul.wide.u32 %rd3, %r4, 8;") ==
        "choice 64+48");
  CHECK(indexed_by("and.b64 %rd3, %rd2, 2040;") == "index 64+8");
  CHECK(indexed_by("shr.s32 %r2, %r1, 30; mul.wide.s32 %rd3, %r2, 8;") == "index 64+8");
}

TEST_CASE("a word is followed if the code loads, stores or calls through it, and not if it only looks at it") {
  const auto with_word = [](const std::string& use) { return spans_of("ld.const.u64 %rd3, [%rd1+8]; " + use); };
  for (const char* use :
       {"cvta.to.global.u64 %rd4, %rd3; add.s64 %rd5, %rd4, %rd2; ld.global.f64 %fd1, [%rd5];", "st.u32 [%rd3+4], %r1;",
        "atom.add.f32 %f1, [%rd3], %f2;", "red.add.u32 [%rd3], 1;", "call %rd3, prototype;",
        "shl.b64 %rd4, %rd2, 3; sub.s64 %rd5, %rd3, %rd4; ld.f64 %fd1, [%rd5];"}) {
    CHECK_MESSAGE(with_word(use) == "load 8+8, followed 8+8", use);
  }
  for (const char* use : {"setp.eq.s64 %p1, %rd3, 0;", "st.u64 [%rd2], %rd3;", "prefetch.L2 [%rd3];",
                          "sub.s64 %rd4, %rd3, %rd2; add.s64 %rd5, %rd8, %rd4; ld.u8 %rs1, [%rd5];"}) {
    CHECK_MESSAGE(with_word(use) == "load 8+8", use);
  }
}

TEST_CASE("a word is followed through its copy on the stack, unless that is overwritten") {
  const auto passed = [](const std::string& more) {
    return spans_in(
        ".func f(.param .b64 in)\n{\nld.param.u64 %rd1, [in]; ld.u64 %rd2, [%rd1+8]; ld.u32 %r1, [%rd2]; ret;\n}\n"
        ".entry k(.param .align 8 .b8 p[64])\n{\nmov.u64 %SPL, __local_depot1; cvta.local.u64 %SP, %SPL;\n"
        "ld.param.v2.u64 {%rd1, %rd2}, [p+16]; st.local.v2.u64 [%SPL+32], {%rd1, %rd2}; add.u64 %rd3, %SP, 32;\n" +
            more + "{ .param .b64 a; st.param.b64 [a+0], %rd3; call.uni f, (a); }\n}",
        Mechanism::argument);
  };
  CHECK(passed("") == "load 16+16, followed 24+8");
  CHECK(passed("st.local.u64 [%SPL+40], %rd7;") == "load 16+16");
}

TEST_CASE("a store through the closure's address is seen, and suspected if that address goes out of sight") {
  const auto writes = [](const std::string& body) {
    return reads_in(".entry k(.param .u64 p)\n{\nld.param.u64 %rd1, [p]; ld.u64 %rd2, [%rd1];\n" + body + "\n}",
                    Mechanism::global)
        .writes;
  };
  CHECK(writes("st.u32 [%rd2], %r1;") == Writing::no);
  CHECK(writes("st.u32 [%rd1+16], %r1;") == Writing::yes);
  CHECK(writes("shl.b64 %rd3, %rd9, 3; add.s64 %rd4, %rd1, %rd3; st.global.f64 [%rd4+16], %fd1;") == Writing::yes);
  CHECK(writes("atom.add.f64 %fd1, [%rd1+16], %fd2;") == Writing::yes);
  CHECK(writes("st.u64 [%rd2], %rd1;") == Writing::maybe);
}

TEST_CASE("an address that cannot be followed reaches everything") {
  for (const char* body :
       {"st.global.u64 [%rd2], %rd1;", "xor.b64 %rd3, %rd1, %rd2; ld.u8 %rs1, [%rd3];",
        "add.s64 %rd3, %rd1, %rd2; ld.u32 %r1, [%rd3];", "cp.async.ca.shared.global [%r1], [%rd1], 4;",
        "mov.b64 {%r1, %r2}, %rd1; shfl.sync.idx.b32 %r3|%p1, %r1, 0, 31, -1; st.u32 [%rd2], %r3;",
        "{ .param .b64 a; st.param.b64 [a+0], %rd1; call %rd2, (a), prototype; }"}) {
    CHECK_MESSAGE(spans_of(body) == "possible 0+all", body);
  }
}

TEST_CASE("a callee reads through its parameters, its result and the buffer's name") {
  const std::string call =
      "{ .param .b64 a; st.param.b64 [a+0], %rd1; .param .b64 r; call.uni (r),\nf,\n(\na\n);\n"
      "ld.param.b64 %rd3, [r+0]; } ld.u32 %r1, [%rd3];";
  CHECK(spans_of(call,
                 ".func (.param .b64 out) f(.param .b64 in)\n{\nld.param.u64 %rd1, [in]; ld.u8 %rs1, [%rd1+3];\n"
                 "ld.const.u8 %rs2, [kokkos_impl_cuda_constant_memory_buffer+99];\n"
                 "add.s64 %rd2, %rd1, 32; st.param.b64 [out+0], %rd2; ret;\n}") == "load 3+1, load 32+4, load 99+1");
  CHECK(spans_of(call, ".extern .func (.param .b64 out) f(.param .b64 in);") == "possible 0+all");
}

TEST_CASE("an argument that goes to the stack whole is said to, and a part of one is not") {
  const auto copy = [](const std::string& size) {
    return spans_in(".entry k(.param .align 8 .b8 p[" + size +
                        "])\n{\nld.param.v2.u64 {%rd1, %rd2}, [p];\n"
                        "st.local.v2.u64 [%SPL], {%rd1, %rd2};\n}",
                    Mechanism::argument);
  };
  CHECK(copy("16") == "possible 0+16, on the stack");
  CHECK(copy("64") == "load 0+16");
}

TEST_CASE("code in which the closure is not found is not understood") {
  CHECK(spans_in(".entry k()\n{\nld.const.u32 %r1, [another_buffer];\n}", Mechanism::constant) == "not-understood");
}

std::string read_bytes_in(const std::string& object, const Words& variables = {}) {
  std::string all;
  for (const Row& row :
       parse_csv(must(kstat({"scan", object, "--sort", "closure", "--format", "csv"}), variables).out)) {
    all += row.at("read_bytes") + ' ';
  }
  return all;
}

TEST_CASE("PTX and AMD's code read the same members under each mechanism") {
  // Each kernel reads `out` and the policy's `begin`, and the lambda one number too.
  const std::string two = std::to_string(sizeof(int*) + sizeof(long)) + ' ';
  const std::string three = std::to_string(sizeof(int*) + sizeof(long) + sizeof(double)) + ' ';
  for (const std::string object : {"cuda.o", "hip.o"}) {
    const std::string found = read_bytes_in(sample_path(object));
    CHECK_MESSAGE((found == two + three + two + two || found == two + two + three + two), object, ": ", found);
  }
}

TEST_CASE_FIXTURE(Scratch, "with no disassembler the reads are unknown, and the report says why") {
  CHECK(read_bytes_in(sample_path("hip.o"), {"PATH=" + path()}) == "    ");
  CHECK(contains(must(kstat({"scan", sample_path("hip.o")}), {"PATH=" + path()}).out,
                 "not known for 4 kernels: AMD's code needs llvm-objdump in PATH"));
  CHECK(read_bytes_in(sample_path("cuda.o"), {"PATH=" + path()}) == read_bytes_in(sample_path("cuda.o")));
}

// Damage that leaves valid code cannot be told from another program, so this leaves none.
TEST_CASE_FIXTURE(Scratch, "damaged device code gets a notice, and never reads less") {
  for (const std::string object : {"cuda.o", "hip.o"}) {
    const std::string whole = sample(object);
    std::map<std::string, int> truth;
    for (const Row& row : exported({sample_path(object)})) truth[row.at("symbol")] = std::stoi(row.at("read_bytes"));
    must({"objcopy", "-O", "binary", "-j", ".nv_fatbin", "-j", ".hip_fatbin", sample_path(object), "code"});
    const std::string code = read_file("code");
    const std::string instruction = object == "cuda.o" ? "ld.param" : std::string("\x00\x00\x81\xBF", 4);  // s_endpgm
    std::mt19937 random(1);
    int notices = 0;
    for (std::size_t at = code.find(instruction); at != std::string::npos; at = code.find(instruction, at + 1)) {
      const std::size_t length = 8 + 4 * (random() % 8);
      write_file("damaged.o", std::string(whole).replace(whole.find(code) + at - length, length, length, '\0'));
      const Result result = must(kstat({"scan", "damaged.o", "--format", "csv"}));
      notices += contains(result.err, "damaged") ? 1 : 0;
      for (const Row& row : parse_csv(result.out)) {
        if (!row.at("read_bytes").empty()) CHECK(std::stoi(row.at("read_bytes")) >= truth.at(row.at("symbol")));
      }
    }
    CHECK_MESSAGE(notices >= 4, object);
  }
}

}  // namespace
}  // namespace kstat::test
