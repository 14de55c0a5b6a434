#include "html/step_section.hpp"

#include <algorithm>

#include "steps/gaps.hpp"
#include "steps/sentences.hpp"

namespace kstat::html {

void add_step(Document& document, const std::string& title, const Side& side, const Step& step) {
  constexpr std::size_t most_step_lines = 20;  // Of each kind.
  Page page = steps_page(side, step, findings_of(step), gaps_of(step), most_step_lines);
  page.headings.erase(page.headings.begin());
  std::vector<std::string>& notices = page.notices;
  const auto is_said = [&](const std::string& line) {
    return std::find(document.notices.begin(), document.notices.end(), line) != document.notices.end();
  };
  notices.erase(std::remove_if(notices.begin(), notices.end(), is_said), notices.end());
  notices.emplace_back("kstat steps prints this section, and takes the options that it names.");
  document.sections.push_back({"step", title, std::move(page)});
}

}  // namespace kstat::html
