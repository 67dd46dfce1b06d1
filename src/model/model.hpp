#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/endpoint.hpp"
#include "model/usage.hpp"
#include "support/deadline.hpp"
#include "support/error.hpp"

// One call of a chat model, whichever API it speaks.
namespace hone::model {

struct Tool {
  std::string name;
  std::string description;
  std::string schema;  // As JSON text.
};

struct ToolCall {
  std::string id;
  std::string name;
  std::string arguments;  // As the model wrote them, so perhaps not JSON.
};

struct Message {
  enum class Role : uint8_t { user, assistant, tool };

  Role role = Role::user;
  std::string text;
  ToolCall answered;      // For a tool's result.
  bool is_error = false;  // The same.
  // For the assistant: the message in the API's own JSON. Some models want their reasoning back unchanged.
  std::string echo;
};

struct Request {
  std::string system;
  std::span<const Message> messages;
  std::span<const Tool> tools;
  Deadline deadline = no_deadline();
  uint64_t most_output = 0;  // In tokens. Zero leaves it to the model.
  std::function<void(std::string_view)> on_text;
  std::function<void(std::string_view)> on_note;
};

struct Reply {
  Message message{.role = Message::Role::assistant};
  std::vector<ToolCall> calls;
  Usage usage;
  std::string model;
  std::string cut_by;  // Why the answer is not whole, if it is not.
};

class Failure : public Error {
 public:
  enum class Kind : uint8_t {
    passing,  // An outage or a broken stream.
    lasting,  // A key, a bill, an address or a name that is wrong.
    timed_out,
    too_long,  // The prompt does not fit.
    no_tools,  // The model takes none.
  };

  Failure(Kind failure_kind, const std::string& message, std::string hint = {})
      : Error(ErrorCode::unreachable, message, std::move(hint)), kind(failure_kind) {}

  Kind kind;
};

// One thread uses it at a time.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  // Throws a Failure, and Interrupted.
  virtual Reply complete(const Request& request) = 0;
};

// Sends nothing yet. Throws if a provider's own service would be called with no key.
std::unique_ptr<Model> open_model(const Endpoint& endpoint);

}  // namespace hone::model
