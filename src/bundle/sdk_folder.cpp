#include "bundle/sdk_folder.hpp"

#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/replace.hpp"

namespace hone {
namespace {

Path written_below(const Path& parent) {
  // So that a part which nothing uses is left out whole.
  Tree tree = {{.path = "package.json", .content = R"({"sideEffects": false})"}};
  std::string all;
  for (const std::string_view name :
       {"actions", "actions-entry", "file-globals", "runtime", "testing", "zod"}) {
    const std::string_view code = embedded_file(formatted("sdk/{}.js", name));
    tree.push_back({.path = formatted("{}.mjs", name), .content = std::string(code)});
    all += code;
  }
  Path folder = real_path(parent) / quick_hash(all);
  const auto is_current = [&](const TreeFile& file) {
    return is_file(folder / file.path) && read_file(folder / file.path) == file.content;
  };
  if (!std::ranges::all_of(tree, is_current)) replace_tree(folder, tree, Foreign::overwrite);
  return folder;
}

}  // namespace

Path SdkFolder::prepare() {
  try {
    return written_below(cache_folder() / "sdk-1");
  } catch (const Error&) {
    if (!fallback_) fallback_.emplace();
    return written_below(fallback_->path());
  }
}

}  // namespace hone
