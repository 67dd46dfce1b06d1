#include "support/dotenv.hpp"

#include <gtest/gtest.h>

namespace hone {

TEST(Dotenv, ReadsFilesAsPeopleWriteThem) {
  const std::map<std::string, std::string> expected = {{"PLAIN", "a b"},       {"EMPTY", ""},
                                                       {"EXPORTED", "x=y"},    {"DOUBLE", "one\ntwo # kept"},
                                                       {"SINGLE", "$HOME\\n"}, {"LINES", "first\nINSIDE=no"},
                                                       {"TWICE", "2"}};
  EXPECT_EQ(parse_dotenv("# note\r\nPLAIN = a b  # why\r\nEMPTY=\r\n  export EXPORTED=x=y\r\nnonsense\n"
                         "DOUBLE=\"one\\ntwo # kept\"\nSINGLE='$HOME\\n'\nLINES='first\r\nINSIDE=no'\n"
                         "#OFF=1\nTWICE=1\nTWICE=2"),
            expected);
}

}  // namespace hone
