#pragma once

#include "model/model.hpp"
#include "support/http.hpp"
#include "support/json.hpp"

namespace hone::model {

inline constexpr size_t largest_reply = size_t{64} << 20U;

struct Call {
  std::string path;
  std::string body;  // Empty for a GET.
  Deadline deadline;
  std::function<void(std::string_view)> on_note;
  // If given, it gets the answer as that arrives.
  std::function<void(std::string_view bytes)> on_body;
  bool is_retried = true;
};

// What calling a model is like in every API: the key, retries, and what each refusal means.
class Service {
 public:
  explicit Service(Endpoint service_endpoint) : endpoint(std::move(service_endpoint)) {}

  // The answer, unless it was streamed. Throws a Failure.
  std::string call(const Call& call);

  // One message of a stream. Throws a Failure if it is an error, or is not JSON.
  nlohmann::json read_event(std::string_view text) const;
  // For a stream that has ended without its last message.
  Failure unfinished() const;

  const Endpoint endpoint;

 private:
  HttpResponse attempt(const Call& call);
  Failure refusal(const HttpResponse& response) const;
  std::string complaint_in(std::string_view body) const;

  HttpClient client_;
};

}  // namespace hone::model
