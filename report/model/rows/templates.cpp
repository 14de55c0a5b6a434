#include "model/rows/templates.hpp"

#include <set>
#include <utility>

#include "model/rows/naming.hpp"
#include "profile/ids.hpp"
#include "support/parallel.hpp"

namespace kstat {
namespace {

std::string template_component_name(const TypeName::Component& component) {
  if (component.is_lambda) return "lambda";
  return component.name + (component.arguments.empty() ? "" : "<…>");
}

std::string bare_name(const TypeName& type) {
  std::string name;
  for (const TypeName::Component& component : type.components)
    name += (name.empty() ? "" : "::") + template_component_name(component);
  return name;
}

// A parameter that is one of the template's `arguments` is spelled alike in all its instantiations.
std::string written_parameter(TypeName parameter, const std::set<std::string>& arguments) {
  const std::string qualifiers = std::exchange(parameter.qualifiers, {});
  return (arguments.count(canonical(parameter)) != 0 ? "" : canonical(parameter, {.arguments = false})) + qualifiers;
}

// A lambda's number alone does not say which it is. Each overload of a function has its own numbers, so has each lambda
// around it, and on the device so has each signature.
void add_lambda_scopes(Hasher& hasher, const TypeName& lambda) {
  std::set<std::string> arguments;
  for (const TypeName::Component& component : lambda.components) {
    for (TypeName argument : component.arguments) {
      argument.qualifiers.clear();
      arguments.insert(canonical(argument));
    }
    hasher.add(component.number);
    for (const TypeName& parameter : component.parameters) hasher.add(written_parameter(parameter, arguments));
  }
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
  const std::string tag_name = tag.components.empty() ? "" : template_component_name(tag.components.back());
  const std::string name = bare_name(functor) + (tag_name.empty() ? "" : " [" + tag_name + ']');
  if (!functor.is_lambda()) return {hasher.id(), name};
  // Lambdas of one function are told apart by their line, or else by their number.
  const TypeName::Component& lambda = functor.components.back();
  std::string place;
  if (row.layout != nullptr && row.layout->line) {
    hasher.add(row.layout->file).add(*row.layout->line);
    place = '@' + short_source(row);
  } else if (!lambda.file.empty()) {
    hasher.add(lambda.file).add(lambda.line).add(lambda.column);
    place = '@' + lambda.file + ':' + std::to_string(lambda.line);
  } else if (lambda.shows_number) {
    add_lambda_scopes(hasher, functor);
    place = '#' + std::to_string(lambda.number);
  } else {
    hasher.add(*row.kernel->site);
  }
  return {hasher.id(), name, place};
}

std::vector<Template> templates_of(const std::vector<const KernelRow*>& rows) {
  std::vector<std::size_t> first_alike(rows.size());
  IdMap<std::size_t> firsts;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t first = firsts.try_emplace(rows[i]->kernel->site.value_or(rows[i]->id), i).first->second;
    first_alike[i] = rows[first]->program == rows[i]->program ? first : i;
  }
  std::vector<Template> templates(rows.size());
  in_parallel(rows.size(), [&](std::size_t i) {
    if (first_alike[i] == i) templates[i] = template_of(*rows[i]);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (first_alike[i] != i) templates[i] = templates[first_alike[i]];
  }
  return templates;
}

}  // namespace kstat
