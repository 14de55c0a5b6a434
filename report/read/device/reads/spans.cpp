#include "read/device/reads/spans.hpp"

#include <algorithm>

#include "read/device/reads/followed.hpp"
#include "read/device/reads/terms.hpp"

namespace kstat::device {
namespace {

// An address this far before the closure may still be one from which an index reaches into it.
constexpr std::int64_t near_bytes = 4096;

bool is_far(std::int64_t offset) { return offset < -ReadSpan::to_the_end || offset > ReadSpan::to_the_end; }

class SpanFinder {
 public:
  SpanFinder(const Flow& flow, const Closure& closure) : flow_(flow), relations_(flow.relations()), terms_(flow) {
    if (closure.mechanism == Mechanism::constant) end_ = constant_buffer_bytes;
    if (closure.size) end_ = static_cast<std::int64_t>(std::min<std::uint64_t>(*closure.size, ReadSpan::to_the_end));
    find_stored(flow);
    for (const Relation& relation : relations_) {
      if (relation.operation >= FlowOp::load && terms_.has_any(relation.a)) look_at(relation);
    }
  }

  Reads reads() && {
    // Any kernel that touches memory reads its policy. If no read was seen, the closure was not recognised.
    const auto touches_memory = [](const Relation& relation) { return relation.operation >= FlowOp::load; };
    if (spans_.empty() && std::any_of(relations_.begin(), relations_.end(), touches_memory))
      return {Reading::not_understood};
    for (const ReadSpan& span : followed_among(loads_, flow_, terms_.definitions())) spans_.push_back(span);
    Reads reads{Reading::done, joined(std::move(spans_)), std::nullopt, writes_};
    std::int64_t copied = 0;
    for (const ReadSpan& span : joined(std::move(on_stack_))) copied += std::min(span.end(), end_) - span.offset;
    const std::int64_t size = end_ == constant_buffer_bytes || end_ == ReadSpan::to_the_end ? highest_ : end_;
    reads.copies_to_stack = copied != 0 && copied >= size - size / 4;
    if (reads.copies_to_stack == false) return reads;
    // A load that fills the copy does not show that its member is used.
    for (ReadSpan& span : reads.spans) span.access = span.access == Access::load ? Access::possible : span.access;
    reads.spans = joined(std::move(reads.spans));
    return reads;
  }

 private:
  // Marks the values that are stored to memory unchanged.
  void find_stored(const Flow& flow) {
    stored_.resize(flow.values());
    std::vector<Value> pending;
    const auto mark = [&](Value value, std::uint8_t where) {
      if ((stored_[value] & where) == where) return;
      stored_[value] |= where;
      pending.push_back(value);
    };
    for (const Relation& relation : relations_) {
      if (relation.operation == FlowOp::store) mark(relation.a, anywhere);
      if (relation.operation == FlowOp::store_on_stack) mark(relation.a, anywhere | on_stack);
    }
    while (!pending.empty()) {
      const Value value = pending.back();
      pending.pop_back();
      for (const std::uint32_t index : terms_.definitions()[value]) {
        const Relation& relation = relations_[index];
        if (relation.operation == FlowOp::sum && relation.b == zero && relation.number == 0)
          mark(relation.a, stored_[value]);
      }
    }
  }

  void look_at(const Relation& relation) {
    const std::vector<Term> terms = terms_.of(relation.a);
    if (relation.operation == FlowOp::expect_nonzero) {
      if (terms == std::vector{Term{}}) assume_any_access();
      return;
    }
    for (const Term& term : terms) {
      if (relation.operation == FlowOp::expect) {
        if (!(term == Term{relation.number} || term == Term{relation.number, Term::Base::none, Term::linked}))
          assume_any_access();
      } else if (relation.operation == FlowOp::write) {
        add_write(term, relation.number);
      } else if (term.base == Term::Base::none) {
        if (is_index_from_symbol(term)) spans_.push_back({-ReadSpan::to_the_end, 1, Access::index});
      } else if (relation.operation != FlowOp::load) {
        if (gives_away_closure(term)) assume_any_access();
      } else if (term.base == Term::Base::closure) {
        add_load(term, relation);
      } else if (term.base == Term::Base::minus_closure) {
        reach_from(0);
      }
    }
  }

  // The constant of `a[k - 5000]` can take the closure's address anywhere, so that it looks like another symbol's.
  static bool is_index_from_symbol(const Term& term) {
    return (term.flags & Term::linked) != 0 && term.flags != Term::linked;
  }

  void add_write(const Term& term, std::int64_t number) {
    if (term.base != Term::Base::closure) return;
    const bool is_near = !is_far(term.offset) && !is_far(number);
    const bool is_inside = is_near && term.offset + number >= 0 && term.offset + number < end_;
    if ((term.flags & Term::lost) == 0 && is_inside) {
      writes_ = Writing::yes;
    } else if (term.flags != 0 || term.spread != 0) {
      writes_ = std::max(writes_, Writing::maybe);
    }
  }

  bool gives_away_closure(const Term& term) const {
    if (term.base != Term::Base::closure)
      return term == Term{0, Term::Base::holder} || term.base == Term::Base::minus_closure;
    return term.flags != 0 || term.spread != 0 || (term.offset > -near_bytes && term.offset < end_);
  }

  void add_load(const Term& term, const Relation& load) {
    const bool is_unbounded = (term.flags & Term::lost) != 0 || ((term.flags & Term::unscaled) != 0 && load.size > 1);
    if (is_unbounded || is_far(term.offset) || is_far(term.spread) || is_far(load.number)) return reach_from(0);
    const std::int64_t offset = term.offset + load.number;
    if (term.flags != 0 || (offset >= 0 && offset < end_))
      loads_.push_back({load.to, offset, load.size, term.flags != 0 || term.spread != 0});
    const bool is_to_stack = (stored_[load.to] & on_stack) != 0;
    if (term.flags == 0 && term.spread != 0) return add_choice(offset, offset + term.spread + load.size);
    if (term.flags == 0) {
      if (offset < 0 || offset >= end_) return;
      spans_.push_back({offset, load.size, Access::load});
      highest_ = std::max(highest_, offset + load.size);
      if (is_to_stack) on_stack_.push_back(spans_.back());
    } else if (term.flags == Term::stepping && stored_[load.to] != 0) {
      // A loop that stores what it loads may be copying several members, so all later bytes may be read.
      reach_from(std::max<std::int64_t>(offset, 0));
      spans_.push_back({offset, load.size, Access::index});
      if (is_to_stack && offset == 0) on_stack_.push_back({0, ReadSpan::to_the_end, Access::load});
    } else {
      spans_.push_back({offset, load.size, Access::index});
      // `a[n - i]` starts from the end of `a`.
      if ((term.flags & Term::backward) != 0) spans_.push_back({offset - load.size, load.size, Access::index});
    }
  }

  void add_choice(std::int64_t start, std::int64_t end) {
    start = std::max<std::int64_t>(start, 0);
    end = std::min(end, end_);
    if (start < end) spans_.push_back({start, end - start, Access::choice});
  }

  void reach_from(std::int64_t offset) { spans_.push_back({offset, ReadSpan::to_the_end, Access::possible}); }
  // For where code that was not read gets the closure's address, and so may read or write any of it.
  void assume_any_access() {
    reach_from(0);
    writes_ = std::max(writes_, Writing::maybe);
  }

  static constexpr std::uint8_t anywhere = 1;
  static constexpr std::uint8_t on_stack = 2;

  const Flow& flow_;
  const std::vector<Relation>& relations_;
  Terms terms_;
  std::int64_t end_ = ReadSpan::to_the_end;
  std::int64_t highest_ = 0;
  std::vector<std::uint8_t> stored_;
  std::vector<ReadSpan> spans_;
  std::vector<ReadSpan> on_stack_;
  std::vector<ClosureLoad> loads_;
  Writing writes_ = Writing::no;
};

}  // namespace

Reads reads_of(const Flow& flow, const Closure& closure) { return SpanFinder(flow, closure).reads(); }

}  // namespace kstat::device
