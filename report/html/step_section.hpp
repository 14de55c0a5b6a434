#pragma once

#include "html/document.hpp"
#include "steps/step.hpp"

namespace kstat::html {

// What `kstat steps` prints, without the notices that the document has already.
void add_step(Document& document, const std::string& title, const Side& side, const Step& step);

}  // namespace kstat::html
