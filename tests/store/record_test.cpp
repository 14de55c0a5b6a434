#include "profile/record.hpp"

#include <doctest/doctest.h>

#include <cstring>

#include "harness/files.hpp"
#include "random_profile.hpp"
#include "store/read.hpp"

namespace kstat::test {
namespace {

constexpr std::size_t names_offset = KSTAT_RECORD_SIZE - KSTAT_RECORD_NAME_BYTES;

// Made by hand from record.h, with no help from the hook.
struct Bytes {
  explicit Bytes(std::string functor_name = "Flux", std::string tag_name = "Tag")
      : name(std::move(functor_name)), tag(std::move(tag_name)) {
    record.functor_size = 496;
    record.magic = KSTAT_RECORD_MAGIC;
    record.version = 1;
    record.filled = 31;
    record.name_hash = 0xcbf29ce484222325;
    for (const char c : name) record.name_hash = (record.name_hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    record.closure_size = 528;
    record.functor_align = 16;
    record.traits = KSTAT_TRAIT_LAMBDA;
    record.flags = KSTAT_FLAG_OCCUPANCY;
    record.kokkos_version = 40501;
    record.compiler_version = 140006;
    record.max_threads = 256;
    record.reducer_size = 32;
    record.functor_name_size = static_cast<std::uint32_t>(name.size());
    record.tag_name_size = static_cast<std::uint32_t>(tag.size());
    record.pattern = KSTAT_PATTERN_REDUCE;
    record.policy = KSTAT_POLICY_MDRANGE;
    record.rank = 3;
    record.index_size = 8;
    record.hint = KSTAT_HINT_HEAVY;
    record.backend = KSTAT_BACKEND_CUDA;
    record.mechanism = KSTAT_MECHANISM_CONSTANT;
    record.compiler = KSTAT_COMPILER_CLANG;
    std::memcpy(record.exec_space, "Cuda", 4);
  }

  std::string text() const {
    std::string bytes = std::string(reinterpret_cast<const char*>(&record), names_offset) + name + tag;
    bytes.resize(std::max<std::size_t>(bytes.size(), KSTAT_RECORD_SIZE));
    return bytes;
  }
  Site decoded() const { return decode_record(text()).value(); }

  kstat_record record{};
  std::string name;
  std::string tag;
};

std::string spelled_site(const Site& site) {
  Profile profile;
  profile.sites[0] = site;
  return spelled(profile);
}

TEST_CASE("each field of a record reaches its site") {
  const Site expected{Source::record,
                      "Flux",
                      496,
                      16,
                      KSTAT_TRAIT_LAMBDA,
                      Pattern::reduce,
                      Policy::mdrange,
                      3,
                      8,
                      "Tag",
                      Hint::heavy,
                      256,
                      0,
                      32,
                      "Cuda",
                      Backend::cuda,
                      528,
                      Mechanism::constant,
                      KSTAT_FLAG_OCCUPANCY,
                      40501,
                      "Clang 14.0.6",
                      {},
                      {}};
  CHECK(spelled_site(Bytes().decoded()) == spelled_site(expected));
}

TEST_CASE("a field that is not marked as filled is unknown") {
  Bytes bytes;
  bytes.record.filled = 0;
  Site expected;
  expected.source = Source::record;
  expected.functor_size = 496;
  expected.pattern = Pattern::reduce;
  expected.reducer_size = 32;
  expected.flags = KSTAT_FLAG_OCCUPANCY;
  expected.compiler = "Clang 14.0.6";
  CHECK(spelled_site(bytes.decoded()) == spelled_site(expected));
}

TEST_CASE("names that go on after the record are read whole, and refused if they are cut") {
  const Bytes bytes(std::string(2000, 'f'), std::string(700, 't'));
  CHECK(stored_size(bytes.record) == names_offset + 2700);
  CHECK(bytes.decoded().functor_type == bytes.name);
  CHECK(bytes.decoded().work_tag == bytes.tag);
  for (const std::size_t size : {0UL, 511UL, 512UL, names_offset + 2699})
    CHECK(!decode_record(bytes.text().substr(0, size)));
}

TEST_CASE("a record of a later format is read, and its new codes are unknown") {
  Bytes bytes;
  bytes.record.version = 7;
  bytes.record.filled = ~0U;
  bytes.record.policy = bytes.record.hint = bytes.record.backend = bytes.record.compiler = 99;
  bytes.record.mechanism = KSTAT_MECHANISM_GLOBAL + 1;
  std::memset(bytes.record.exec_space, 'x', sizeof(bytes.record.exec_space));
  std::memset(bytes.record.reserved, 'y', sizeof(bytes.record.reserved));
  const Site site = bytes.decoded();
  CHECK(site.functor_size == 496U);
  CHECK(site.policy == Policy::unknown);
  CHECK(site.hint == Hint::unknown);
  CHECK(site.backend == Backend::unknown);
  CHECK(site.mechanism == Mechanism::unknown);
  CHECK(site.compiler.empty());
  CHECK(site.exec_space == std::string(32, 'x'));
}

TEST_CASE("bytes that only look like a record are refused") {
  Bytes bytes;
  SUBCASE("magic") { bytes.record.magic ^= 1U; }
  SUBCASE("version") { bytes.record.version = 0; }
  SUBCASE("name") { bytes.name = "Flax"; }
  SUBCASE("lengths whose sum wraps") { bytes.record.tag_name_size = UINT32_MAX - 3; }
  SUBCASE("size") { bytes.record.functor_size = 1ULL << 63U; }
  CHECK(!decode_record(bytes.text()));
}

TEST_CASE("whatever a damaged record decodes to can be saved and read back") {
  const Scratch scratch;
  std::mt19937 random(4);
  Sample sample;
  for (Id round = 0; round < 3000; ++round) {
    std::string bytes = Bytes().text();
    for (int left = 4; left > 0; --left) bytes[random() % 128] = static_cast<char>(random() % 3 == 0 ? 0 : random());
    if (const std::optional<Site> site = decode_record(bytes)) sample.profile.sites[round] = *site;
  }
  CHECK(sample.profile.sites.size() > 300);
  sample.save("app.db");
  CHECK(spelled(read_profile("app.db")) == spelled(sample.profile));
}

}  // namespace
}  // namespace kstat::test
