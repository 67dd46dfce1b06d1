#include <gtest/gtest.h>

#include "action/ip_address.hpp"
#include "action/reach.hpp"

namespace hone::action {
namespace {

HostPattern pattern(std::string_view text) {
  return HostPattern::parse(text).value();
}

TEST(IpAddress, KnowsWhatIsNotPublic) {
  for (const char* text :
       {"0.0.0.0",        "10.255.255.255",  "100.64.0.0",        "100.100.100.200", "127.0.0.1",
        "127.255.0.1",    "168.63.129.16",   "169.254.169.254",   "172.16.0.0",      "172.31.255.255",
        "192.0.0.192",    "192.168.1.1",     "198.19.0.1",        "224.0.0.1",       "255.255.255.255",
        "[::]",           "[::1]",           "[::ffff:10.0.0.1]", "[::10.0.0.1]",    "[64:ff9b::a9fe:a9fe]",
        "[64:ff9b:1::1]", "[2002:7f00:1::]", "[2001::1]",         "[fc00::1]",       "[fd00:ec2::254]",
        "[fe80::1]",      "[ff02::1]"}) {
    EXPECT_FALSE(IpAddress::parse(text).value().is_public()) << text;
  }
}

TEST(IpAddress, KnowsWhatIsPublic) {
  for (const char* text :
       {"1.1.1.1", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "128.0.0.0",
        "172.15.255.255", "172.32.0.0", "192.169.0.0", "198.20.0.0", "223.255.255.255", "[2606:4700::1]",
        "[2001:4860::1]", "[::ffff:1.1.1.1]", "[64:ff9b::101:101]"}) {
    EXPECT_TRUE(IpAddress::parse(text).value().is_public()) << text;
  }
}

TEST(HostPattern, MatchesWholeLabels) {
  const auto matches = [](const char* text, const char* host, uint16_t port = 443) {
    return pattern(text).matches({.host = host, .port = port});
  };
  EXPECT_TRUE(matches("API.example.com.", "api.example.com"));
  EXPECT_TRUE(matches("*.example.com", "a.b.example.com"));
  EXPECT_TRUE(matches("[::1]:80", "[::1]", 80));
  EXPECT_FALSE(matches("*.example.com", "example.com"));
  EXPECT_FALSE(matches("*.example.com", "badexample.com"));
  EXPECT_FALSE(matches("example.com", "example.com.evil.example"));
  EXPECT_FALSE(matches("example.com:8443", "example.com"));
}

TEST(HostPattern, CoversOnlyWhatIsNoWider) {
  EXPECT_TRUE(pattern("*.example.com").covers(pattern("*.eu.example.com:443")));
  EXPECT_FALSE(pattern("*.eu.example.com").covers(pattern("*.example.com")));
  EXPECT_FALSE(pattern("example.com:443").covers(pattern("example.com")));
  EXPECT_FALSE(pattern("*.example.com").covers(pattern("*")));
}

TEST(HostPattern, TakesNoMoreThanANameFromACredential) {
  const auto filled = [](const char* text, const char* value) {
    const std::optional<HostPattern> found = HostPattern::parse(text, {{"part", value}});
    return found ? found->text() : "nothing";
  };
  EXPECT_EQ(filled("{part}.example.com", "Acme"), "acme.example.com");
  EXPECT_EQ(filled("{part}", "https://me:pw@git.example/x"), "git.example:443");
  for (const char* value : {"", "*", "evil.example/", "evil.example#", "a@b", "evil.example:1"})
    EXPECT_EQ(filled("{part}.example.com", value), "nothing") << value;
}

TEST(Reach, OpensPrivateAddressesOnlyForTheUsersHostsAndPorts) {
  const Reach reach{.public_hosts = {pattern("own.example:81")},
                    .trusted_hosts = {pattern("nas.example"), pattern("localhost:3000"), pattern("*:99")}};
  EXPECT_EQ(reach.permission_for({"own.example", 81}), Permission::public_only);
  EXPECT_EQ(reach.permission_for({"nas.example", 443}), Permission::private_too);
  EXPECT_EQ(reach.permission_for({"nas.example", 22}), Permission::public_only);
  EXPECT_EQ(reach.permission_for({"localhost", 3000}), Permission::private_too);
  EXPECT_EQ(reach.permission_for({"localhost", 3001}), Permission::none);
  EXPECT_EQ(reach.permission_for({"localhost", 99}), Permission::public_only);
}

}  // namespace
}  // namespace hone::action
