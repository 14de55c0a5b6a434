#include "model/rows/templates.hpp"

#include "profile/ids.hpp"

namespace kstat {
namespace {

std::string template_step_name(const TypeName::Step& step) {
  if (step.is_lambda) return "lambda";
  return step.name + (step.arguments.empty() ? "" : "<…>");
}

std::string bare_name(const TypeName& type) {
  std::string name;
  for (const TypeName::Step& step : type.steps) name += (name.empty() ? "" : "::") + template_step_name(step);
  return name;
}

}  // namespace

Template template_of(const KernelRow& row) {
  Hasher hasher;
  hasher.add(row.program);
  if (row.site == nullptr || row.site->functor_type.empty()) return {hasher.add(row.id).id(), {}};
  const TypeName type = parse_type(fullest_functor_type(*row.site));
  const TypeName& functor = *authored_functor(type).functor;
  const TypeName tag = parse_type(fullest_work_tag(*row.site));
  const Detail bare{.arguments = false};
  hasher.add(canonical(functor, bare)).add(canonical(tag, bare)).add(row.site->linkage.source_file);
  const std::string tag_name = tag.steps.empty() ? "" : template_step_name(tag.steps.back());
  const std::string name = bare_name(functor) + (tag_name.empty() ? "" : " [" + tag_name + ']');
  if (!functor.is_lambda()) return {hasher.id(), name};
  // Lambdas of one function are told apart by their line, or else by their number.
  const TypeName::Step& lambda = functor.steps.back();
  if (row.layout != nullptr && row.layout->line) {
    hasher.add(row.layout->file).add(*row.layout->line);
  } else if (!lambda.place.empty()) {
    hasher.add(lambda.place);
  } else {
    hasher.add(lambda.shows_number ? lambda.number : *row.kernel->site);
  }
  return {hasher.id(), name};
}

}  // namespace kstat
