#include "device/reads/spans.hpp"

#include <algorithm>

#include "device/reads/terms.hpp"

namespace kstat::device {
namespace {

// An address this far before the closure may still be one from which an index reaches into it.
constexpr std::int64_t near_bytes = 4096;

class SpanFinder {
 public:
  SpanFinder(const Flow& flow, const Closure& closure)
      : steps_(flow.steps()), terms_(flow), is_constant_(closure.mechanism == Mechanism::constant) {
    if (is_constant_) end_ = constant_buffer_bytes;
    if (closure.size) end_ = static_cast<std::int64_t>(std::min<std::uint64_t>(*closure.size, ReadSpan::to_the_end));
    find_stored(flow);
    for (const Step& step : steps_) {
      if (step.operation >= Operation::load && terms_.has_any(step.a)) look_at(step);
    }
  }

  Reads reads() && {
    // A kernel that does anything reads its policy. So the closure was not found.
    const auto touches_memory = [](const Step& step) { return step.operation >= Operation::load; };
    if (spans_.empty() && std::any_of(steps_.begin(), steps_.end(), touches_memory)) return {Reading::not_understood};
    Reads reads{Reading::done, joined(std::move(spans_))};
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
  // Which values are stored as they are.
  void find_stored(const Flow& flow) {
    stored_.resize(flow.values());
    std::vector<Value> pending;
    const auto mark = [&](Value value, std::uint8_t where) {
      if ((stored_[value] & where) != where) stored_[value] |= where, pending.push_back(value);
    };
    for (const Step& step : steps_) {
      if (step.operation == Operation::store) mark(step.a, anywhere);
      if (step.operation == Operation::store_on_stack) mark(step.a, anywhere | on_stack);
    }
    while (!pending.empty()) {
      const Value value = pending.back();
      pending.pop_back();
      for (const std::uint32_t index : terms_.definitions()[value]) {
        const Step& step = steps_[index];
        if (step.operation == Operation::sum && step.b == zero && step.number == 0) mark(step.a, stored_[value]);
      }
    }
  }

  void look_at(const Step& step) {
    const std::vector<Term> terms = terms_.of(step.a);
    if (step.operation == Operation::suspect) return terms == std::vector{Term{}} ? reach_from(0) : void();
    for (const Term& term : terms) {
      if (step.operation == Operation::expect) {
        if (!(term == Term{step.number})) reach_from(0);
      } else if (step.operation != Operation::load) {
        if (gives_away_closure(term)) reach_from(0);
      } else if (term.base == Term::Base::closure) {
        add_load(term, step);
      } else if (term.base == Term::Base::minus_closure) {
        reach_from(0);
      }
    }
  }

  bool gives_away_closure(const Term& term) const {
    if (term.base != Term::Base::closure)
      return term == Term{0, Term::Base::holder} || term.base == Term::Base::minus_closure;
    return term.flags != 0 || (term.offset > -near_bytes && term.offset < end_);
  }

  void add_load(const Term& term, const Step& load) {
    const auto is_far = [](std::int64_t offset) {
      return offset < -ReadSpan::to_the_end || offset > ReadSpan::to_the_end;
    };
    const bool is_unbounded = (term.flags & Term::lost) != 0 || ((term.flags & Term::unscaled) != 0 && load.size > 1);
    if (is_unbounded || is_far(term.offset) || is_far(load.number)) return reach_from(0);
    const std::int64_t offset = term.offset + load.number;
    const bool is_to_stack = (stored_[load.to] & on_stack) != 0;
    if (term.flags == 0) {
      if (offset < 0 || offset >= end_) return;
      spans_.push_back({offset, load.size, Access::load});
      highest_ = std::max(highest_, offset + load.size);
      if (is_to_stack) on_stack_.push_back(spans_.back());
    } else if (term.flags == Term::stepping && stored_[load.to] != 0) {
      // A loop that copies does not keep to one array.
      reach_from(std::max<std::int64_t>(offset, 0));
      spans_.push_back({offset, load.size, Access::index});
      if (is_to_stack && offset == 0) on_stack_.push_back({0, ReadSpan::to_the_end, Access::load});
    } else if (!is_constant_ || offset < constant_buffer_bytes) {
      spans_.push_back({offset, load.size, Access::index});
      // `a[n - i]` starts from the end of `a`.
      if ((term.flags & Term::backward) != 0) spans_.push_back({offset - load.size, load.size, Access::index});
    }
  }

  void reach_from(std::int64_t offset) { spans_.push_back({offset, ReadSpan::to_the_end, Access::possible}); }

  static constexpr std::uint8_t anywhere = 1;
  static constexpr std::uint8_t on_stack = 2;

  const std::vector<Step>& steps_;
  Terms terms_;
  bool is_constant_;
  std::int64_t end_ = ReadSpan::to_the_end;
  std::int64_t highest_ = 0;
  std::vector<std::uint8_t> stored_;
  std::vector<ReadSpan> spans_;
  std::vector<ReadSpan> on_stack_;
};

}  // namespace

Reads reads_of(const Flow& flow, const Closure& closure) { return SpanFinder(flow, closure).reads(); }

}  // namespace kstat::device
