#include "frontend/presentation.hpp"

#include "costs/cost_file.hpp"
#include "costs/sentences.hpp"
#include "frontend/destination.hpp"
#include "html/pages.hpp"
#include "lint/exception_file.hpp"
#include "list/columns.hpp"
#include "list/input_holding.hpp"
#include "list/rank_tables.hpp"
#include "list/summary.hpp"
#include "list/tables.hpp"
#include "model/summary/notices.hpp"
#include "read/load/rule_file.hpp"
#include "render/csv.hpp"
#include "render/json.hpp"
#include "steps/sentences.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t default_top = 20;

class Presenter {
 public:
  Presenter(load::Build& build, const Inputs& inputs, const Presentation& how)
      : side_(build.side()),
        profile_(build.profile()),
        inputs_(inputs),
        how_(how),
        times_(how.costs.empty() ? std::vector<LaunchTime>() : load::read_costs(how.costs)),
        lint_options_(how.lint_options()),
        rows_(selected_rows(how.format == "html" ? std::vector(side_.rows) : std::move(build.side().rows), how)),
        destination_(how.output) {}

  void present() {
    how_.format == "html" ? write_html() : write_groups();
    destination_.close();
  }

 private:
  void write_groups() {
    switch (from_word<Grouping>(how_.by).value()) {
      case Grouping::kernel:
        how_.format == "functor-size" ? write_data(functor_size_rows(rows_), functor_size_columns())
                                      : write(rows_, kernel_columns());
        break;
      case Grouping::size:
        write(by_size(rows_), size_columns());
        break;
      case Grouping::mechanism:
        write(by_mechanism(rows_), mechanism_columns());
        break;
      case Grouping::region:
        write(by_region(profile_, rows_), region_columns());
        break;
      case Grouping::rank:
        write(rank_groups(), rank_columns());
        break;
    }
  }

  std::vector<KernelRow> selected_rows(std::vector<KernelRow> rows, const Presentation& how) const {
    const bool lists_kernels = how.by == "kernel" || how.by == "rank";
    if (!lists_kernels && !how.sort.empty() && how.sort != "mechanism")
      throw Error("--sort orders kernels, not --by " + how.by);
    if (how.sort == "cost" && times_.empty()) throw Error("--sort cost needs --costs FILE");
    if (how.format == "html" && (how.by != "kernel" || how.top.value_or(0) != 0)) {
      throw Error("--format html shows every kernel; leave out --by and --top");
    }
    filter_rows(rows, how.filter);
    if (!times_.empty()) add_costs(rows, times_);
    sort_rows(rows, from_word<Order>(how.sort).value_or(Order::mechanism));
    return rows;
  }

  std::vector<RankGroup> rank_groups() const {
    std::vector<RankGroup> groups = by_rank(profile_, rows_);
    if (how_.sort.empty()) sort_by_excess(groups);
    return groups;
  }

  template <class Row>
  void write(const std::vector<Row>& rows, std::vector<render::Column<Row>> columns) {
    if (how_.format != "table") return write_data(rows, std::move(columns));
    if constexpr (std::is_same_v<Row, KernelRow> || std::is_same_v<Row, RankGroup>) {
      write_text(text_table(rows, how_.rows_shown(), how_.folds_kokkos()));
    } else {
      write_text(text_table(rows, how_.rows_shown()));
    }
  }

  Page page_of(render::TextTable table) const {
    Page page{{heading(profile_, rows_)},
              verdict(profile_, rows_, lint_options_),
              std::move(table),
              cost_lines(rows_, times_)};
    if (!how_.filter.empty())
      page.headings.push_back("Only the kernels that match --filter " + shell_quoted(how_.filter));
    if (rows_.empty() && how_.by != "region") page.table = render::TextTable({{"KERNEL"}});
    if (how_.by == "region")
      page.notices.emplace_back("From REGION TIME on, the columns include the regions that are nested in a row's.");
    for (const std::string& line : notices(profile_, rows_)) page.notices.push_back(line);
    return page;
  }

  std::vector<std::string> next_step() const {
    return kstat::next_step(rows_, input_holding(most_pressing(rows_), inputs_), explain_options(how_, inputs_));
  }

  void write_html() {
    const Page page = page_of(render::TextTable({{"KERNEL"}}));
    html::write_report(destination_.page_stream(), {page, next_step(), how_.folds_kokkos()}, side_, rows_,
                       lint_options_);
  }

  void write_text(render::TextTable table) {
    Page page = page_of(std::move(table));
    const std::vector<std::string> next = next_step();
    if (!next.empty() && !page.notices.empty()) page.notices.emplace_back();
    page.notices.insert(page.notices.end(), next.begin(), next.end());
    kstat::write_text(destination_.stream(), page, destination_.terminal());
  }

  // Data stays alone on stdout, so what a reader must know goes to stderr.
  template <class Row>
  void write_data(const std::vector<Row>& rows, std::vector<render::Column<Row>> columns) {
    const render::RowTable<Row> table(std::move(columns), rows, how_.rows_shown());
    if (how_.format == "json") {
      write_json(table);
    } else {
      render::write_csv(destination_.stream(), table, {how_.raw, destination_.is_terminal()});
    }
    const bool is_hooked = has_static_info(rows_);
    for (const std::string& line :
         is_hooked ? blind_lines(profile_, rows_) : verdict(profile_, rows_, lint_options_).lines)
      notify(line);
    for (const std::string& line : cost_lines(rows_, times_)) notify(line);
    for (const std::string& line : notices(profile_, rows_)) notify(line);
  }

  void write_json(const render::Table& table) {
    const std::vector<RunRow> all_runs = run_rows(profile_);
    const render::RowTable runs(run_columns(), all_runs);
    if (how_.by == "kernel") return render::write_json(destination_.stream(), {{"runs", runs}, {"kernels", table}});
    const render::RowTable kernels(kernel_columns(), rows_);
    render::write_json(destination_.stream(), {{"runs", runs}, {"kernels", kernels}, {"groups", table}});
  }

  const Side& side_;  // Only a page leaves it its rows.
  const Profile& profile_;
  const Inputs& inputs_;
  const Presentation& how_;
  std::vector<LaunchTime> times_;
  LintOptions lint_options_;
  std::vector<KernelRow> rows_;
  Destination destination_;  // Opened last, so that bad input leaves no file.
};

}  // namespace

Option Presentation::format_option(std::vector<std::string> choices) {
  format = choices.front();
  return {"--format", "FORMAT", "The output's format; " + format + " by default", &format, std::move(choices)};
}

Option Presentation::rules_option() { return {"--rules", "NAME", load::rules_help, &rules}; }

Option Presentation::costs_option() {
  return {"--costs", "FILE", "Launch times from examples/launch_sweep, to show what each mechanism costs", &costs};
}

Option Presentation::output_option() { return {"-o,--output", "FILE", "Write to this file", &output}; }

Option Presentation::raw_option() {
  return {"--raw", "", "In CSV, put no ' before text that looks like a formula", &raw};
}

Option Presentation::top_option() {
  return {"--top", "N", "Show this many rows, or 0 for all; a table has 20 by default", &top};
}

Option Presentation::kokkos_kernels_option() {
  return {"--kokkos-kernels", "", "List Kokkos's own kernels, which tables and pages fold into one line",
          &kokkos_kernels};
}

Option Presentation::exceptions_option() {
  return {"--exceptions", "FILE", "Silence the findings of lint that this CSV file lists", &exceptions};
}

Option Presentation::unified_memory_option() {
  return {"--unified-memory", "", "The GPU can read all of the host's memory, so lint finds less", &unified_memory};
}

LintOptions Presentation::lint_options() const {
  LintOptions options{.gpu_reads_host_memory = unified_memory};
  for (const std::string& path : exceptions) {
    for (Exception& line : load::read_exceptions(path)) options.exceptions.push_back(std::move(line));
  }
  return options;
}

std::size_t Presentation::rows_shown() const {
  const std::uint64_t count = top.value_or(is_for_people() ? default_top : 0);
  return count == 0 ? std::numeric_limits<std::size_t>::max() : count;
}

std::vector<Option> Presentation::selection_options() {
  return {{"--by", "WHAT", "What a row stands for; kernel by default", &by, choices_of<Grouping>()},
          {"--sort", "KEY", "The order of kernels; by default those on constant or global memory first", &sort,
           choices_of<Order>()},
          top_option(),
          {"--filter", "TEXT", "Keep the kernels whose label, functor type or work tag holds this text", &filter},
          kokkos_kernels_option()};
}

std::string explain_options(const Presentation& how, const Inputs& inputs) {
  std::string options = how.rules.empty() ? "" : " --rules " + shell_quoted(how.rules);
  if (!inputs.arch.empty()) options += " --arch " + shell_quoted(inputs.arch);
  for (const std::string& target : inputs.targets) options += " --target " + shell_quoted(target);
  for (const std::string& path : how.exceptions) options += " --exceptions " + shell_quoted(path);
  if (how.unified_memory) options += " --unified-memory";
  return options;
}

void write_tables(Destination& destination, const Presentation& how, const std::vector<render::NamedTable>& tables) {
  if (how.format == "json") return render::write_json(destination.stream(), tables);
  render::write_csv(destination.stream(), tables.front().table, {how.raw, destination.is_terminal()});
}

void write_page(Destination& destination, const Presentation& how, const Page& page,
                const std::vector<render::NamedTable>& tables) {
  std::ostream& out = destination.stream();
  if (how.format == "table") return write_text(out, page, destination.terminal());
  if (how.format == "markdown") return write_markdown(out, page);
  write_tables(destination, how, tables);
  for (const std::string& line : page.verdict.lines) notify(line);
  for (const std::string& line : page.notices) notify(line);
}

void present(Profile profile, const Inputs& inputs, const Presentation& how) {
  const Members members = how.format == "html" ? Members::from_binaries : Members::as_saved;
  // The process ends after this. Freeing a large profile piece by piece would take a tenth of its time.
  static load::Build* volatile kept = nullptr;
  kept = inputs.build(std::move(profile), load::load_rules(how.rules), members).release();
  Presenter(*kept, inputs, how).present();
}

}  // namespace kstat
