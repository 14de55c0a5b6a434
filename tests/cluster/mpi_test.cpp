#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "store/read.hpp"

namespace kstat::test {
namespace {

constexpr const char* verdict = "Energy gained: 2048.000 of 2048.000 put in; 0 cells differ from the serial solution\n";

// Shared memory and loopback only, for any user and any number of cores. hwloc would look for X servers and GPUs.
Words local_mpi(const Scratch& scratch) {
  return {"OMPI_ALLOW_RUN_AS_ROOT=1",       "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
          "OMPI_MCA_plm=isolated",          "OMPI_MCA_ras=^slurm,gridengine",
          "OMPI_MCA_oob_tcp_if_include=lo", "OMPI_MCA_pml=ob1",
          "OMPI_MCA_btl=self,vader",        "OMPI_MCA_btl_vader_single_copy_mechanism=none",
          "OMPI_MCA_mpi_yield_when_idle=1", "OMPI_MCA_orte_tmpdir_base=" + scratch.path(),
          "HWLOC_COMPONENTS=-gl,-opencl"};
}

Words mpirun() { return {"mpirun", "--oversubscribe", "--bind-to", "none", "-n", "4"}; }
Words example() { return {build_path("examples/bin/mpi_heat")}; }
Words rank_files() { return {"app.rank0.db", "app.rank1.db", "app.rank2.db", "app.rank3.db"}; }

// Each rank takes 200 steps, and the heater lies in the last rank's quarter of the rod.
void check_job(const Words& files) {
  const std::vector<Row> kernels = exported(files);
  CHECK(labelled(kernels, "rod::diffuse").at("launches") == "800");
  CHECK(labelled(kernels, "rod::heat").at("launches") == "200");
  CHECK(labelled(kernels, "rod::heat").at("is_lambda") == "true");

  const std::vector<Row> ranks = parse_csv(must(kstat(Words{"report", "--by", "rank", "--format", "csv"} + files)).out);
  CHECK(labelled(ranks, "rod::diffuse").at("min_launches") == "200");
  const Row heat = labelled(ranks, "rod::heat");
  for (const auto& cell : Row{{"ranks", "4"},
                              {"ranks_launching", "1"},
                              {"min_launches", "0"},
                              {"mean_launches", "50"},
                              {"max_launches", "200"},
                              {"time_imbalance", "3"},
                              {"slowest_rank", "3"}}) {
    CHECK(heat.at(cell.first) == cell.second);
  }
  // The example finalizes MPI before Kokkos.
  for (const std::string& file : files) {
    for (const auto& entry : read_profile(file).runs) CHECK(entry.second.ending == Ending::finalized);
  }
}

TEST_CASE("kstat run around mpirun gives one file with every rank") {
  const Scratch scratch;
  const Result result = must(kstat(Words{"run", "-o", "app.db", "--"} + mpirun() + example()), local_mpi(scratch));
  CHECK(result.out == verdict);
  CHECK(contains(result.err, "from 4 processes; next: kstat report app.db"));
  CHECK(files_in() == Words{"app.db"});
  check_job({"app.db"});
}

TEST_CASE("mpirun around kstat run gives a file for each rank, and one message") {
  const Scratch scratch;
  const Result result = must(mpirun() + kstat(Words{"run", "-o", "app.db", "--"} + example()), local_mpi(scratch));
  CHECK(result.out == verdict);
  CHECK(lines_of(result.err).size() == 1);
  CHECK(contains(result.err, "next: kstat report app.rank*.db"));
  CHECK(files_in() == rank_files());
  CHECK(contains(run(kstat({"report", "app.db"})).err, "no such file; each rank has its own: app.rank*.db"));
  check_job(rank_files());
}

TEST_CASE("mpirun with the bare variables gives a file for each rank, which merge joins") {
  const Scratch scratch;
  const Result result = must(mpirun() + example(), local_mpi(scratch) + with_library("app.db"));
  CHECK(result.out == verdict);
  CHECK(files_in() == rank_files());
  CHECK(rows_with(exported({"app.rank0.db"}), "label", "rod::heat").empty());
  CHECK(contains(must(kstat({"report", "app.rank0.db", "--all-gaps"})).out,
                 "No data from 3 of 4 ranks; the first is rank 1."));
  CHECK_FALSE(contains(must(kstat({"merge", ".", "-o", "all.db", "--all-gaps"})).err, "No data"));
  check_job({"all.db"});
}

}  // namespace
}  // namespace kstat::test
