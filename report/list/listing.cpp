#include "list/listing.hpp"

#include "costs/cost_file.hpp"
#include "costs/sentences.hpp"
#include "lint/options.hpp"
#include "list/columns.hpp"
#include "list/html_page.hpp"
#include "list/input_holding.hpp"
#include "list/rank_tables.hpp"
#include "list/summary.hpp"
#include "list/tables.hpp"
#include "model/gaps/sentences.hpp"
#include "model/summary/heading.hpp"
#include "model/summary/notices.hpp"
#include "model/tuning/tuning_gaps.hpp"
#include "read/load/rule_file.hpp"
#include "render/csv.hpp"
#include "steps/gaps.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

Gaps gaps_of_listing(const Side& side) {
  Gaps gaps = side.gaps;
  gaps.add(tuning_gaps(side));
  gaps.add(gaps_of_picked_step(side));
  return gaps;
}

class KernelList {
 public:
  KernelList(load::Build& build, const Inputs& inputs, const Presentation& how)
      : side_(build.side()),
        profile_(build.profile()),
        inputs_(inputs),
        how_(how),
        times_(how.costs.empty() ? std::vector<LaunchTime>() : load::read_costs(how.costs)),
        lint_options_(lint_options(how)),
        gaps_(gaps_of_listing(side_)),
        rows_(selected_rows(how.format == "html" ? std::vector(side_.rows) : std::move(build.side().rows), how)),
        destination_(how.output) {}

  void write() {
    if (how_.format == "html") {
      write_html();
    } else {
      write_groups();
    }
    destination_.close();
  }

 private:
  void write_groups() {
    switch (from_word<Grouping>(how_.by).value()) {
      case Grouping::kernel:
        if (how_.format == "functor-size") return write_data(functor_size_rows(rows_), functor_size_columns());
        write(rows_, kernel_columns());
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

  LintResult findings() const { return lint(profile_, rows_, lint_options_); }

  Page page_of(render::TextTable table, const LintResult& found) const {
    Page page{{heading(profile_, rows_)},
              report_verdict(profile_, rows_, found, gaps_),
              std::move(table),
              cost_lines(rows_, times_)};
    if (!how_.filter.empty())
      page.headings.push_back("Only the kernels that match --filter " + shell_quoted(how_.filter));
    if (rows_.empty() && how_.by != "region") page.table = render::TextTable({{"KERNEL"}});
    if (how_.by == "region")
      page.notices.emplace_back("From REGION TIME on, the columns include the regions that are nested in a row's.");
    add_gaps(page, gaps_);
    append(page.notices, notices(profile_, rows_));
    return page;
  }

  std::vector<std::string> next_step() const {
    return kstat::next_step(rows_, input_holding(most_pressing(rows_), inputs_), explain_options(how_, inputs_));
  }

  void write_html() {
    LintResult found = findings();
    const Page page = page_of(render::TextTable({{"KERNEL"}}), found);
    write_report_html(destination_.page_stream(), html::document_of("report", page, next_step(), how_.folds_kokkos()),
                      side_, rows_, std::move(found));
  }

  void write_text(render::TextTable table) {
    Page page = page_of(std::move(table), findings());
    const std::vector<std::string> next = next_step();
    if (!next.empty() && !page.notices.empty()) page.notices.emplace_back();
    append(page.notices, next);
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
    if (!has_static_info(rows_)) notify_all(report_verdict(profile_, rows_, findings(), gaps_).lines);
    notify_all(cost_lines(rows_, times_));
    notify_all(gap_lines(gaps_));
    notify_all(notices(profile_, rows_));
  }

  void write_json(const render::Table& table) {
    const std::vector<RunRow> all_runs = run_rows(profile_);
    const render::RowTable runs(run_columns(), all_runs);
    const render::RowTable gaps = gap_table(gaps_);
    if (how_.by == "kernel")
      return render::write_json(destination_.stream(), {{"runs", runs}, {"kernels", table}, {"unchecked", gaps}});
    const render::RowTable kernels(kernel_columns(), rows_);
    render::write_json(destination_.stream(),
                       {{"runs", runs}, {"kernels", kernels}, {"groups", table}, {"unchecked", gaps}});
  }

  const Side& side_;  // Its rows are moved to `rows_`, unless the format is html.
  const Profile& profile_;
  const Inputs& inputs_;
  const Presentation& how_;
  std::vector<LaunchTime> times_;
  LintOptions lint_options_;
  Gaps gaps_;
  std::vector<KernelRow> rows_;
  Destination destination_;  // Opened last, so that bad input leaves no file.
};

}  // namespace

std::vector<Option> selection_options(Presentation& how) {
  return {{"--by", "WHAT", "What a row stands for; kernel by default", &how.by, choices_of<Grouping>()},
          {"--sort", "KEY", "The order of kernels; by default those on constant or global memory first", &how.sort,
           choices_of<Order>()},
          how.top_option(),
          {"--filter", "TEXT", "Keep the kernels whose label, functor type or work tag holds this text", &how.filter},
          how.kokkos_kernels_option()};
}

std::string explain_options(const Presentation& how, const Inputs& inputs) {
  std::string options = how.rules.empty() ? "" : " --rules " + shell_quoted(how.rules);
  if (!inputs.arch.empty()) options += " --arch " + shell_quoted(inputs.arch);
  for (const std::string& target : inputs.targets) options += " --target " + shell_quoted(target);
  for (const std::string& path : how.exceptions) options += " --exceptions " + shell_quoted(path);
  if (how.unified_memory) options += " --unified-memory";
  return options;
}

void list_kernels(load::Loaded input, const Inputs& inputs, const Presentation& how) {
  const ExtraFacts facts = how.format == "html" ? ExtraFacts::from_binaries : ExtraFacts::as_saved;
  // The process ends after this. Freeing a large profile piece by piece would take a tenth of its time.
  static load::Build* volatile kept = nullptr;
  kept = inputs.build(std::move(input), load::load_rules(how.rules), facts).release();
  KernelList(*kept, inputs, how).write();
}

}  // namespace kstat
