#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gateway/gateway.hpp"
#include "gateway/graphql_endpoint.hpp"
#include "gateway/http_server.hpp"

namespace hone::gateway {

// Who may ask for what over HTTP, and what answers it.
class Routes {
 public:
  Routes(Gateway& gateway, Keyring keyring, std::vector<std::string> allowed_hosts);

  Admission admit(const Request& request);

 private:
  // An admitted request.
  struct Visit {
    const Request& request;
    ViewPointer view;
    std::string name;  // What follows the path of a route that ends in "/".
    Respond respond;
  };

  struct Route {
    std::string_view method;
    std::string_view path;
    std::function<void(const Visit&)> answer;
    bool is_for_owner = false;

    bool has_path(std::string_view asked) const;
  };

  std::vector<Route> make_routes();
  std::shared_ptr<const Caller> caller_of(const Request& request);
  Admission find_route(const Request& request, std::shared_ptr<const Caller> caller);
  void answer(const Route& route, const Visit& visit);

  Gateway& gateway_;
  Keyring keyring_;
  std::vector<std::string> allowed_hosts_;
  GraphqlEndpoint graphql_;
  std::vector<Route> routes_;
};

}  // namespace hone::gateway
