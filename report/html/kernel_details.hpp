// What a kernel's row opens to: its facts, members, reads, findings, advice and source lines.
#pragma once

#include "explain/source_texts.hpp"
#include "html/packed_table.hpp"
#include "model/findings/finding.hpp"

namespace kstat::html {

class KernelDetails {
 public:
  KernelDetails();

  // Does nothing, and returns false, if they may take more than `room` bytes.
  bool add(std::uint64_t kernel, const KernelRow& row, const std::vector<const Finding*>& findings, std::size_t room);

  std::size_t bytes() const;
  std::vector<const PackedTable*> tables() const { return {&details_, &lines_, &segments_, &members_, &code_lines_}; }

 private:
  std::optional<std::uint64_t> add_layout(const KernelRow& row);
  void add_line(std::uint64_t kernel, const char* kind, std::string_view text);
  void add_advice(std::uint64_t kernel, const KernelRow& row);
  void add_code_lines(std::uint64_t kernel, const KernelRow& row);

  std::vector<render::Column<KernelRow>> columns_;
  PackedTable details_;
  PackedTable lines_{"lines", {"kernel", "kind", "text"}};
  PackedTable segments_{"segments", {"layout", "kind", "name", "type", "offset", "size"}};
  PackedTable members_{"members", {"layout", "kind", "depth", "level", "name", "type", "offset", "size", "is_bound"}};
  PackedTable code_lines_;
  SourceTexts texts_;
  // One functor often serves many kernels, under many labels and work tags.
  std::map<std::pair<std::uint64_t, std::vector<Member>>, std::uint64_t> layouts_;
};

}  // namespace kstat::html
