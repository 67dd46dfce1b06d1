#include "install/search.hpp"

#include <nlohmann/json.hpp>

#include "install/download.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace hone::install {
namespace {

constexpr size_t most_hits = 20;
constexpr size_t largest_answer = size_t{1} << 20U;

Url search_url(std::string_view query, std::string_view owner) {
  const std::string_view chosen = variable("SKILLS_API_URL");
  Url url = parse_url(std::string(chosen.empty() ? "https://skills.sh" : chosen));
  url.path += url.path.ends_with('/') ? "api/search" : "/api/search";
  url.query = formatted("q={}&limit={}", percent_encode(query), most_hits);
  if (!owner.empty()) url.query += "&owner=" + percent_encode(owner);
  return url;
}

}  // namespace

std::vector<SearchHit> search_directory(std::string_view query, std::string_view owner,
                                        const Observer& observer) {
  const Url url = search_url(query, owner);
  const std::string body = Downloader(observer).get(url, largest_answer, std::chrono::seconds(20));
  const auto answer = nlohmann::json::parse(body, nullptr, false);
  if (!answer.contains("skills") || !answer["skills"].is_array()) {
    throw Error(ErrorCode::invalid_input, formatted("{} did not answer with a list of skills", url.shown()),
                "try again later, or check SKILLS_API_URL");
  }
  std::vector<SearchHit> hits;
  for (const nlohmann::json& skill : answer["skills"]) {
    const bool is_counted = skill.contains("installs") && skill["installs"].is_number_unsigned();
    hits.push_back({.id = text_at(skill, "id"),
                    .name = text_at(skill, "name"),
                    .source = text_at(skill, "source"),
                    .installs = is_counted ? skill["installs"].get<uint64_t>() : 0});
  }
  std::erase_if(hits, [](const SearchHit& hit) { return hit.name.empty(); });
  std::ranges::stable_sort(hits, std::greater(), &SearchHit::installs);
  hits.resize(std::min(hits.size(), most_hits));
  return hits;
}

}  // namespace hone::install
