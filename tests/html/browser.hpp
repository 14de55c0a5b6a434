#pragma once

#include "harness/process.hpp"

namespace kstat::test {

// What `kstat ARGUMENTS… --format html` prints.
std::string page_of(const Words& arguments);

// Opens a page in Chromium, and then runs `script` in it. Returns what that gave to `say`, and anything else that
// reached the console. browser.js has the script's helpers.
Words in_browser(const std::string& page, const std::string& script, const Words& browser_flags = {});

// The same in one window of each width at once. What they said is sorted.
Words in_windows(const std::string& page, const std::string& script, const std::vector<int>& widths);

// The text that gets onto the paper.
std::string printed_on_a4(const std::string& page, const std::string& script);

}  // namespace kstat::test
