#include "gateway/skill_reading.hpp"

#include "gateway/names.hpp"
#include "skill/skill_files.hpp"
#include "support/base64.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::gateway {
namespace {

constexpr size_t most_listed_files = 200;
// As Base64, this is within what model APIs take for an image.
constexpr size_t most_file_bytes = 3'500'000;
// Agents cut a tool's result short at about 25,000 tokens.
constexpr size_t part_bytes = 60'000;

std::vector<SkillFile> readable_files(const ServedSkill& skill) {
  // The folder of a loose skill is not its own.
  if (skill.code || skill.instructions->location.is_loose) return {};
  const SkillLocation& location = skill.instructions->location;
  std::vector<SkillFile> files = list_skill_files(location, boundary_of(location), Litter::skip).files;
  std::erase_if(files, [](const SkillFile& file) { return file.standing != Standing::member; });
  return files;
}

// Empty unless it is of a kind that models can look at.
std::string image_type_of(std::string_view path) {
  const std::string extension = replace_all(extension_of(path), ".jpg", ".jpeg");
  return is_one_of(extension, {".png", ".jpeg", ".gif", ".webp"}) ? "image/" + extension.substr(1) : "";
}

std::string tools_text(const ServedSkill& skill) {
  std::string text =
      "\n\n## Tools\n\nEach command above is one of these tools, and its options are the tool's arguments.\n";
  for (const ServedAction& action : skill.actions) text += "\n- " + action.tool;
  return text;
}

std::string files_text(const ServedSkill& skill) {
  std::vector<SkillFile> files = readable_files(skill);
  std::erase_if(files, [&](const SkillFile& file) { return file.path == base_name(skill.source()); });
  if (files.empty()) return "";
  std::string text = formatted("\n\n## Files\n\nThese are not on your disk. Read them with the tool `{}`.\n",
                               read_file_tool);
  for (const SkillFile& file : std::span(files).first(std::min(files.size(), most_listed_files)))
    text += "\n- " + file.path;
  if (files.size() > most_listed_files)
    text += formatted("\n- and {} more", files.size() - most_listed_files);
  return text;
}

mcp::ToolResult part_of(std::string_view text, size_t offset) {
  const auto whole_character = [&](size_t at) {
    while (at < text.size() && is_continuation_byte(text[at])) ++at;
    return std::min(at, text.size());
  };
  const size_t begin = whole_character(offset);
  const size_t end = whole_character(begin + part_bytes);
  std::string part(text.substr(begin, end - begin));
  if (end < text.size())
    part += formatted("\n\n[{} more; read on with offset {}]", size_text(text.size() - end), end);
  return {.text = std::move(part)};
}

}  // namespace

std::string activation_text(const ServedSkill& skill) {
  return mask_real_secrets(trim(skill.doc())) + (skill.code ? tools_text(skill) : files_text(skill));
}

mcp::ToolResult read_skill_file(const ServedSkill& skill, std::string_view path, size_t offset) {
  const std::vector<SkillFile> files = readable_files(skill);
  const auto file = std::ranges::find(files, Path(path).lexically_normal().native(), &SkillFile::path);
  if (file == files.end()) {
    throw Error(ErrorCode::not_found, formatted("`{}` has no file `{}`", skill.name(), shortened(path)),
                "give a path as the skill's instructions list it");
  }
  if (file->status.size > most_file_bytes)
    throw Error(ErrorCode::invalid_input,
                formatted("`{}` is over {}", file->path, size_text(most_file_bytes)));
  const std::string bytes = read_file(file->source, most_file_bytes);
  if (const std::string type = image_type_of(file->path); !type.empty())
    return {.text = file->path, .images = {{.media_type = type, .base64 = base64_encode(bytes)}}};
  if (bytes.find('\0') != std::string::npos)
    throw Error(ErrorCode::invalid_input, formatted("`{}` is neither UTF-8 text nor an image", file->path));
  return part_of(mask_real_secrets(bytes), offset);
}

}  // namespace hone::gateway
