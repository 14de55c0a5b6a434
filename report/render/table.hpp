// Rows of plain values, which every format is made from.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kstat::render {

// An unknown, a whole number, a truth value, a text or a finite fraction.
class Value {
 public:
  using Content = std::variant<std::monostate, std::int64_t, bool, std::string, double>;

  Value() = default;
  explicit Value(std::int64_t number) : content_(number) {}
  explicit Value(std::uint64_t number) : content_(static_cast<std::int64_t>(number)) {}
  explicit Value(std::uint32_t number) : content_(std::int64_t{number}) {}
  explicit Value(double fraction) : content_(fraction) {}
  explicit Value(bool truth) : content_(truth) {}
  explicit Value(std::string text) : content_(std::move(text)) {}
  explicit Value(const char* text) = delete;  // It would become a truth value.
  template <class T>
  explicit Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  // For a fact whose absence is an empty text.
  static Value unless_empty(std::string_view text) { return text.empty() ? Value() : Value(std::string(text)); }

  const Content& content() const { return content_; }
  Content& content() { return content_; }

 private:
  Content content_;
};

// Values are made as they are printed, so a large profile is never held twice.
class Table {
 public:
  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  virtual std::vector<std::string_view> names() const = 0;
  virtual std::size_t size() const = 0;
  virtual Value at(std::size_t row, std::size_t column) const = 0;
};

template <class Row>
struct Column {
  std::string name;
  std::function<Value(const Row&)> value;
};

// The columns' names, after any of `first`.
template <class Row>
std::vector<std::string_view> column_names(const std::vector<Column<Row>>& columns,
                                           std::vector<std::string_view> first = {}) {
  first.reserve(first.size() + columns.size());
  for (const Column<Row>& column : columns) first.push_back(column.name);
  return first;
}

// The columns of a row's base class.
template <class Row, class Base>
std::vector<Column<Row>> columns_for(const std::vector<Column<Base>>& columns) {
  std::vector<Column<Row>> own;
  own.reserve(columns.size());
  for (const Column<Base>& column : columns) own.push_back({column.name, column.value});
  return own;
}

// A view of the first `top` rows through a list of columns. The rows outlive it.
template <class Row>
class RowTable final : public Table {
 public:
  RowTable(std::vector<Column<Row>> columns, const std::vector<Row>& rows, std::size_t top = SIZE_MAX)
      : columns_(std::move(columns)), rows_(rows), size_(top < rows.size() ? top : rows.size()) {}

  std::vector<std::string_view> names() const override { return column_names(columns_); }
  std::size_t size() const override { return size_; }
  Value at(std::size_t row, std::size_t column) const override { return columns_[column].value(rows_[row]); }

 private:
  std::vector<Column<Row>> columns_;
  const std::vector<Row>& rows_;
  std::size_t size_;
};

}  // namespace kstat::render
