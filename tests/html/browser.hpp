#pragma once

#include "harness/process.hpp"

namespace kstat::test {

// Opens the page of `kstat ARGUMENTS… --format html` in Chromium, and then runs `script` in it. Returns what that gave
// to `say`, and anything else that reached the console. browser.js has the script's helpers.
Words in_browser(const Words& arguments, const std::string& script, const Words& browser_flags = {});

}  // namespace kstat::test
