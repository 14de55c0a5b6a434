// Text that stays text in GitHub's and GitLab's Markdown.
#pragma once

#include <string>
#include <string_view>

namespace kstat::render {

std::string markdown_text(std::string_view text);

// A code span for a table's cell. Nothing in it becomes a link or a mention.
std::string markdown_code(std::string_view text);

}  // namespace kstat::render
