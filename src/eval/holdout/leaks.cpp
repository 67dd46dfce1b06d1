#include "eval/holdout/leaks.hpp"

#include <utf8proc.h>

#include <set>
#include <unordered_map>

#include "support/unicode.hpp"

namespace hone::eval {
namespace {

// In bytes of letters and digits: about seven words of English, or ten characters of Chinese.
constexpr size_t passage_size = 30;

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const char kind = *utf8proc_category_string(static_cast<int32_t>(next_character(text, offset)));
    if (kind == 'L' || kind == 'N') kept += text.substr(start, offset - start);
  }
  return fold_case(kept);
}

void add_texts(std::vector<std::string>& texts, std::span<const Check> checks) {
  for (const Check& check : checks) {
    for (const auto* list : {&check.all, &check.any, &check.none})
      texts.insert(texts.end(), list->begin(), list->end());
  }
}

// What a case says and expects, as letters and digits.
std::vector<std::string> texts_of(const Case& subject) {
  std::vector<std::string> texts = {subject.scenario};
  for (const Turn& turn : subject.turns) texts.insert(texts.end(), {turn.content, turn.respond});
  add_texts(texts, subject.gates);
  for (const Judge& judge : subject.judges) {
    add_texts(texts, judge.success);
    add_texts(texts, judge.failure);
    texts.insert(texts.end(), judge.criteria.begin(), judge.criteria.end());
    texts.push_back(judge.reference);
  }
  for (std::string& text : texts) text = letters_and_digits(text);
  return texts;
}

template <class Visit>
void for_each_passage(std::string_view text, Visit visit) {
  for (size_t start = 0; start + passage_size <= text.size(); ++start)
    visit(text.substr(start, passage_size));
}

size_t count_in_skill(const Suite& suite, const Arm& arm) {
  std::vector<std::vector<std::string>> texts;
  std::ranges::transform(suite.holdouts, std::back_inserter(texts), texts_of);
  std::unordered_map<std::string_view, std::set<size_t>> owners;
  for (size_t index = 0; index < texts.size(); ++index) {
    for (const std::string& text : texts[index])
      for_each_passage(text, [&](std::string_view passage) { owners[passage].insert(index); });
  }
  for (const Case& subject : suite.cases) {
    for (const std::string& text : texts_of(subject))
      for_each_passage(text, [&](std::string_view passage) { owners.erase(passage); });
  }

  std::set<size_t> leaked;
  const auto look_up = [&](std::string_view passage) {
    if (const auto found = owners.find(passage); found != owners.end()) leaked.merge(found->second);
  };
  for (const PackedSkill& skill : arm.skills) {
    for (const TreeFile& file : skill.files) {
      if (!contains(file.content, {"\0", 1})) for_each_passage(letters_and_digits(file.content), look_up);
    }
  }
  return leaked.size();
}

// Two cases with one prompt are different questions if their files differ.
std::string question_of(const Case& subject) {
  std::string question = subject.scenario;
  for (const Turn& turn : subject.turns) question += turn.content + turn.respond;
  // Punctuation stays, since "-4" is not "4".
  question = join(split(fold_case(question), " \t\r\n"), " ") + subject.fixture.native() + subject.git.patch;
  for (const TreeFile& file : subject.files) question += file.path + file.content;
  for (const auto& [path, source] : subject.inputs) question += source.native();
  for (const McpFixture& server : subject.servers) question += server.responses;
  return question;
}

size_t count_in_cases(const Suite& suite) {
  std::set<std::string> seen;
  for (const Case& subject : suite.cases) seen.insert(question_of(subject));
  return static_cast<size_t>(std::ranges::count_if(
      suite.holdouts, [&](const Case& subject) { return seen.contains(question_of(subject)); }));
}

}  // namespace

Leaks find_leaks(const Suite& suite, const Arm& arm) {
  return {.into_skill = count_in_skill(suite, arm), .into_cases = count_in_cases(suite)};
}

}  // namespace hone::eval
