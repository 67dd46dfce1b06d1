#include "gateway/graphql_plan.hpp"

#include <cmath>
#include <limits>

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::gateway {
namespace {

using Kind = Selection::Kind;

// One wrong field in a long list would otherwise give an error for each item.
constexpr size_t most_errors = 100;
constexpr double largest_exact_integer = 9'007'199'254'740'991;

bool is_integer_within(const Json& value, double lowest, double highest) {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  return std::trunc(number) == number && lowest <= number && number <= highest;
}

bool fits(const Json& value, Kind kind) {
  switch (kind) {
    case Kind::string:
      return value.is_primitive();
    case Kind::int32:
      return is_integer_within(value, std::numeric_limits<int32_t>::min(),
                               std::numeric_limits<int32_t>::max());
    case Kind::int64:
      return is_integer_within(value, -largest_exact_integer, largest_exact_integer);
    case Kind::number:
      return value.is_number();
    case Kind::boolean:
      return value.is_boolean();
    case Kind::list:
      return value.is_array();
    case Kind::object:
      return value.is_object();
    default:
      return true;
  }
}

class ResponseWriter {
 public:
  explicit ResponseWriter(const Plan& plan) : plan_(plan), errors_(plan.errors) {}

  std::string write(std::span<const action::CallResult> results) {
    text_ = R"({"data":{)";
    size_t next = 0;
    for (const auto& field : plan_.fields) {
      write_key(*field);
      if (field->kind == Kind::constant) {
        text_ += field->property;
      } else {
        call_ = &plan_.calls[next];
        path_ = {{.key = field->key}};
        write_result(*field, results[next++]);
      }
    }
    text_ += '}';
    if (!errors_.empty()) text_ += formatted(R"(,"errors":[{}])", join(errors_, ","));
    if (!warnings_.empty()) text_ += formatted(R"(,"extensions":{{"warnings":[{}]}})", join(warnings_, ","));
    return std::move(text_ += '}');
  }

 private:
  struct Step {
    std::string_view key;  // Empty for an item of a list.
    size_t index = 0;
  };

  void write_key(const Selection& field) {
    text_.append(text_.back() == '{' ? "\"" : ",\"").append(field.key).append("\":");
  }

  void write_result(const Selection& field, const action::CallResult& result) {
    if (result.failure) return write_failure(*result.failure);
    if (!result.warning.empty())
      warnings_.push_back(
          formatted(R"({{"message":{},"path":{}}})", json_quoted(result.warning), path_text()));
    if (result.json.empty() || result.json == "null") {
      text_ += "null";
    } else if (field.kind == Kind::json) {
      text_ += result.json;
    } else if (const Json value = parse_ordered_json(result.json); !value.is_null()) {
      write_value(field, value);
    } else {
      write_failure({.code = "BAD_RESULT", .message = "The action ran, but its result is nested too deeply"});
    }
  }

  void write_value(const Selection& selection, const Json& value) {
    if (selection.kind == Kind::constant) {
      text_ += selection.property;
    } else if (value.is_null()) {
      text_ += "null";
    } else if (!fits(value, selection.kind)) {
      if (errors_.size() >= most_errors) return write_value(selection, nullptr);
      write_failure(
          {.code = "BAD_RESULT",
           .message = formatted("The action ran, but gave a value of type {} that this field cannot hold",
                                value.type_name())});
    } else if (selection.kind == Kind::list) {
      write_list(selection.parts.front(), value);
    } else if (selection.kind == Kind::object) {
      write_object(selection.parts, value);
    } else {
      write_scalar(selection.kind, value);
    }
  }

  void write_scalar(Kind kind, const Json& value) {
    if (value.is_string()) {
      text_ += json_quoted(value.get_ref<const std::string&>());
    } else if (kind == Kind::string) {
      text_ += json_quoted(wire_text(value));
    } else if (value.is_number_unsigned()) {
      text_ += std::to_string(value.get<uint64_t>());
    } else {
      text_ += wire_text(value);
    }
  }

  void write_list(const Selection& each, const Json& list) {
    text_ += '[';
    path_.emplace_back();
    for (const Json& item : list) {
      if (path_.back().index > 0) text_ += ',';
      write_value(each, item);
      ++path_.back().index;
    }
    path_.pop_back();
    text_ += ']';
  }

  void write_object(std::span<const Selection> fields, const Json& object) {
    text_ += '{';
    for (const Selection& field : fields) {
      write_key(field);
      path_.push_back({.key = field.key});
      write_value(field, value_at(object, field.property));
      path_.pop_back();
    }
    text_ += '}';
  }

  void write_failure(const action::Failure& failure) {
    text_ += "null";
    errors_.push_back(formatted(R"({{"message":{},"locations":{},"path":{},"extensions":{{"code":{}{}{}}}}})",
                                json_quoted(failure.message), call_->locations, path_text(),
                                json_quoted(failure.code), failure.details.empty() ? "" : R"(,"details":)",
                                failure.details));
  }

  std::string path_text() const {
    std::vector<std::string> steps;
    for (const Step& step : path_)
      steps.push_back(step.key.empty() ? std::to_string(step.index) : json_quoted(step.key));
    return formatted("[{}]", join(steps, ","));
  }

  const Plan& plan_;
  const PlannedCall* call_ = nullptr;
  std::vector<Step> path_;
  std::string text_;
  std::vector<std::string> errors_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::string graphql_response(const Plan& plan, std::span<const action::CallResult> results) {
  return ResponseWriter(plan).write(results);
}

}  // namespace hone::gateway
