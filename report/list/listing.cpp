#include "list/listing.hpp"

#include <algorithm>
#include <utility>

#include "classify/type_text.hpp"
#include "costs/cost_file.hpp"
#include "costs/sentences.hpp"
#include "lint/options.hpp"
#include "list/code_page.hpp"
#include "list/columns.hpp"
#include "list/html_page.hpp"
#include "list/rank_tables.hpp"
#include "list/summary.hpp"
#include "list/tables.hpp"
#include "list/work_list.hpp"
#include "model/findings/slow_code.hpp"
#include "model/gaps/sentences.hpp"
#include "model/rows/foreign.hpp"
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
  gaps.add(gaps_of_code(side));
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
        by_(from_word<Grouping>(how.by).value()),
        order_(from_word<Order>(how.sort).value_or(are_all_foreign(side_.rows) ? Order::stack : Order::mechanism)),
        rows_(selected_rows(keeps_all_rows() ? std::vector(side_.rows) : std::move(build.side().rows))),
        copies_(groups_code(by_) ? checked_copies() : std::vector<CodeCopy>()),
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
    switch (by_) {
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
      case Grouping::code_template:
      case Grouping::file:
      case Grouping::arch:
        write_code_sizes();
        break;
    }
  }

  bool keeps_all_rows() const { return how_.format == "html" || !how_.filter.empty(); }

  std::vector<KernelRow> selected_rows(std::vector<KernelRow> rows) const {
    const bool lists_kernels = by_ == Grouping::kernel || by_ == Grouping::rank;
    if (!lists_kernels && !how_.sort.empty() && order_ != (groups_code(by_) ? Order::code : Order::mechanism))
      throw Error("--sort orders kernels, not --by " + how_.by);
    if (order_ == Order::cost && times_.empty()) throw Error("--sort cost needs --costs FILE");
    if (how_.format == "html" && (by_ != Grouping::kernel || how_.top.value_or(0) != 0)) {
      throw Error("--format html shows every kernel; leave out --by and --top");
    }
    filter_rows(rows, how_.filter);
    if (!times_.empty()) add_costs(rows, times_);
    sort_rows(rows, order_);
    return rows;
  }

  std::vector<CodeCopy> checked_copies() const {
    std::vector<CodeCopy> copies = code_copies(profile_, rows_);
    if (!rows_.empty()) require_code_sizes(side_, copies);
    return copies;
  }

  std::vector<RankGroup> rank_groups() const {
    std::vector<RankGroup> groups = by_rank(profile_, rows_);
    if (how_.sort.empty()) sort_by_excess(groups);
    return groups;
  }

  template <class Row>
  void write(const std::vector<Row>& rows, std::vector<render::Column<Row>> columns) {
    if (how_.format != "table") return write_data(rows, std::move(columns));
    if constexpr (std::is_same_v<Row, KernelRow>) {
      write_text(text_table(rows, {.top = how_.rows_shown(),
                                   .folds_kokkos = how_.folds_kokkos(),
                                   .order = order_,
                                   .may_skip_instantiations = how_.sort.empty() && !how_.top && how_.filter.empty()}));
    } else if constexpr (std::is_same_v<Row, RankGroup>) {
      write_text(text_table(rows, how_.rows_shown(), how_.folds_kokkos()));
    } else {
      write_text(text_table(rows, how_.rows_shown()));
    }
  }

  LintResult findings() const { return lint(profile_, rows_, lint_options_); }

  std::vector<std::string> headings() const {
    std::vector<std::string> lines{heading(profile_, rows_)};
    if (!how_.filter.empty()) lines.push_back("Only the kernels that match --filter " + shell_quoted(how_.filter));
    return lines;
  }

  struct Report {
    Page page;
    WorkList work;
  };

  Report report_of(render::TextTable table, const LintResult& found) const {
    const std::vector<Concern> concerns = concerns_of(rows_);
    const std::vector<CodeCopy> copies = code_copies(profile_, rows_);
    Priorities priorities = priorities_of(concerns, copies);
    if (how_.format == "html") add_runners_up(priorities, concerns, copies);
    Page page{headings(), report_verdict(profile_, rows_, found, concerns, priorities, gaps_), std::move(table),
              cost_lines(rows_, times_)};
    if (rows_.empty() && by_ != Grouping::region) page.table = render::TextTable({{"KERNEL"}});
    if (by_ == Grouping::region)
      page.notices.emplace_back("From REGION TIME on, the columns include the regions that are nested in a row's.");
    if (by_ != Grouping::kernel) return {std::move(page), {}};
    NextCommands next(inputs_, how_, keeps_all_rows() ? side_.rows : rows_);
    return {std::move(page), work_list(priorities, rows_, next)};
  }

  void write_html() {
    LintResult found = findings();
    auto [page, work] = report_of(render::TextTable({{"KERNEL"}}), found);
    add_gaps(page, gaps_);
    append(page.notices, notices(profile_, rows_));
    write_report_html(destination_.page_stream(), html::document_of("report", page, {}, how_.folds_kokkos()), side_,
                      rows_, std::move(found), work);
  }

  // An error of lint comes before any work, and the hook before all.
  std::string next_command(const Page& page, const WorkList& work, const LintResult& found) const {
    const std::vector<std::string>& said = page.verdict.lines;
    if (std::find(said.begin(), said.end(), how_to_hook) != said.end()) return "Next: kstat flags";
    for (const WorkItem& item : work.items) {
      if (!item.next.empty() && found.count(Severity::error) == 0) return item.next;
    }
    return has_static_info(rows_) ? NextCommands(inputs_, how_, rows_).on_all("lint") : "";
  }

  // The work comes between the verdict and the table, and does not take the verdict's colour.
  void write_text(render::TextTable table) {
    const LintResult found = findings();
    auto [page, work] = report_of(std::move(table), found);
    const Footer footer{gaps_, notices(profile_, rows_), next_command(page, work, found)};
    // A list's only command is not said twice.
    const auto has_next = [](const WorkItem& item) { return !item.next.empty(); };
    if (std::count_if(work.items.begin(), work.items.end(), has_next) == 1 && work.items.back().next == footer.next)
      work.items.back().next.clear();
    weigh_gaps(page.verdict, gaps_);
    std::ostream& out = destination_.stream();
    const render::Terminal& terminal = destination_.terminal();
    kstat::write_text(out, {page.headings, page.verdict, render::TextTable({{"KERNEL"}})}, terminal);
    if (!work.items.empty()) write_lines(out << '\n', work_lines(work), terminal);
    if (!page.table.empty()) page.table.write(out << '\n', terminal);
    if (!page.notices.empty()) write_lines(out << '\n', page.notices, terminal);
    write_footer(destination_, footer, how_.all_gaps);
  }

  void write_code_sizes() {
    const std::vector<CodeGroup> groups = code_groups(copies_, by_);
    const std::vector<std::string> unsized = unsized_notices(rows_, copies_);
    if (how_.format != "table") {
      write_data(groups, code_group_columns(by_));
      return notify_all(unsized);
    }
    if (rows_.empty()) return write_text(render::TextTable({{"KERNEL"}}));
    Page page = code_page(copies_, groups, by_, how_.rows_shown());
    page.headings = headings();
    append(page.verdict.lines, unsized);
    write_page(destination_, how_, std::move(page), {.gaps = gaps_});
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
    if (!has_static_info(rows_)) notify_all(report_verdict(profile_, rows_, findings(), {}, {}, gaps_).lines);
    notify_all(cost_lines(rows_, times_));
    notify_footer({gaps_, notices(profile_, rows_)}, how_.all_gaps);
  }

  void write_json(const render::Table& table) {
    const std::vector<RunRow> all_runs = run_rows(profile_);
    const render::RowTable runs(run_columns(), all_runs);
    const render::RowTable gaps = gap_table(gaps_);
    if (by_ == Grouping::kernel)
      return render::write_json(destination_.stream(), {{"runs", runs}, {"kernels", table}, {"unchecked", gaps}});
    const render::RowTable kernels(kernel_columns(), rows_);
    render::write_json(destination_.stream(),
                       {{"runs", runs}, {"kernels", kernels}, {"groups", table}, {"unchecked", gaps}});
  }

  const Side& side_;  // Its rows are moved to `rows_`, unless it `keeps_all_rows`.
  const Profile& profile_;
  const Inputs& inputs_;
  const Presentation& how_;
  std::vector<LaunchTime> times_;
  LintOptions lint_options_;
  Gaps gaps_;
  Grouping by_;
  Order order_;
  std::vector<KernelRow> rows_;
  std::vector<CodeCopy> copies_;  // Only for a table of sizes.
  Destination destination_;       // Opened last, so that bad input leaves no file.
};

}  // namespace

std::vector<Option> selection_options(Presentation& how) {
  return {
      {"--by", "WHAT", "What a row stands for; kernel by default. template, file and arch give the size of the code",
       &how.by, choices_of<Grouping>()},
      {"--sort", "KEY", "The order of kernels; by default those on constant or global memory first", &how.sort,
       choices_of<Order>()},
      how.top_option(),
      {"--filter", "TEXT", "Keep the kernels whose label, functor type or work tag holds this text", &how.filter},
      how.kokkos_kernels_option(),
      how.all_gaps_option()};
}

void list_kernels(load::Loaded input, const Inputs& inputs, const Presentation& how) {
  const ExtraFacts facts = how.format == "html" ? ExtraFacts::from_binaries : ExtraFacts::as_saved;
  // The process ends after this. Freeing a large profile piece by piece would take a tenth of its time.
  static load::Build* volatile kept = nullptr;
  kept = inputs.build(std::move(input), load::load_rules(how.rules), facts).release();
  KernelList(*kept, inputs, how).write();
}

}  // namespace kstat
