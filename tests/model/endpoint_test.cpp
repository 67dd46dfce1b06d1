#include "model/endpoint.hpp"

#include <gtest/gtest.h>

#include "support/error.hpp"

namespace hone::model {
namespace {

TEST(Endpoint, ReadsOllamaHostAsOllamaDoes) {
  const std::pair<const char*, const char*> spellings[] = {
      {"box", "http://box:11434"},
      {"box:80", "http://box:80"},
      {":1234", "http://127.0.0.1:1234"},
      {"0.0.0.0", "http://127.0.0.1:11434"},
      {"http://0.0.0.0:1234/", "http://127.0.0.1:1234"},
      {"::1", "http://[::1]:11434"},
      {"[::]:1234", "http://[::1]:1234"},
      {"https://box", "https://box"},
      {"box/behind/proxy/", "http://box:11434/behind/proxy"},
      {"http://box:11434/v1", "http://box:11434"},
      {" \"box:1234\"\r\n", "http://box:1234"},
      {"https://me:word@box:8443", "https://me:word@box:8443"},
      {"me:word@box", "http://me:word@box:11434"},
      {"ollama.com", "https://ollama.com"}};
  for (const auto& [given, url] : spellings) EXPECT_EQ(resolve_endpoint({.base_url = given}).base_url, url);
}

TEST(Endpoint, ANameWithNoKnownProviderIsOllamas) {
  for (const char* name : {"llama3", "qwen3:4b", "hf.co/user/model", "user/model", "openai"}) {
    EXPECT_EQ(parse_choice(name).provider, "ollama");
    EXPECT_EQ(parse_choice(name).name, name);
  }
  EXPECT_EQ(parse_choice("OpenAI/team/Model").provider, "openai");
  EXPECT_EQ(parse_choice("OpenAI/team/Model").name, "team/Model");
}

TEST(Endpoint, AKeyGoesOnlyToAnAddressOfTheUsers) {
  Choice choice{.provider = "made-up", .key = "secret", .suggested_url = "http://suite.test/v1"};
  EXPECT_EQ(resolve_endpoint(choice).base_url, "http://suite.test/v1");
  EXPECT_EQ(resolve_endpoint(choice).key, "");
  choice.base_url = "http://own.test/v1/";
  EXPECT_EQ(resolve_endpoint(choice).base_url, "http://own.test/v1");
  EXPECT_EQ(resolve_endpoint(choice).key, "secret");
}

TEST(Endpoint, AnAddressThatOnlyLooksLikeTheProvidersIsNotTakenForIt) {
  const auto is_own = [](const char* url) {
    return resolve_endpoint({.provider = "openai", .base_url = url}).is_default_url;
  };
  EXPECT_TRUE(is_own("https://API.openai.com:443/v1"));
  for (const char* url : {"http://api.openai.com/v1", "https://api.openai.com.test/v1",
                          "https://api.openai.com@other.test/v1", "https://other.test/api.openai.com"})
    EXPECT_FALSE(is_own(url)) << url;
}

TEST(Endpoint, RefusesAProviderWithNoUsableAddress) {
  EXPECT_THROW(resolve_endpoint({.provider = "made-up"}), Error);
  EXPECT_THROW(resolve_endpoint({.provider = "made-up", .base_url = "box:8000"}), Error);
}

}  // namespace
}  // namespace hone::model
