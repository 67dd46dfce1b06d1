#include "bundle/provenance.hpp"

#include "skill/skill_files.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"
#include "support/secrets.hpp"

namespace hone {
namespace {

// "yaml" of "yaml/util", "@scope/name" of "@scope/name/part"; nothing for a path.
std::string_view package_of(std::string_view specifier) {
  if (specifier.starts_with('.') || specifier.starts_with('/') || specifier.starts_with('#')) return "";
  const size_t first = specifier.find('/');
  return specifier.substr(0, specifier.starts_with('@') && first != std::string_view::npos
                                 ? specifier.find('/', first + 1)
                                 : first);
}

class Tracer {
 public:
  Tracer(const ModuleGraph& graph, const BundleEntry& entry)
      : graph_(graph), entry_(entry), root_(entry.root) {}

  Provenance trace(std::span<const Module* const> modules) {
    for (const Module* module : modules) {
      if (module->path.empty()) continue;
      if (!is_dependency(module->path)) add_surroundings(parent_of(module->path));
      for (const Import& import : module->imports) add_import(*module, import);
      for (const std::string& specifier : module->externals) add_external(*module, specifier);
    }
    judge(modules[0]->path, modules[0]->path, "");
    for (const Module* module : modules) {
      if (!is_allowed(module->path)) continue;
      for (const Import& import : module->imports)
        judge(graph_.at(import.label).path, module->path, import.specifier);
    }
    return std::move(provenance_);
  }

 private:
  bool add(std::string path) { return provenance_.influences.insert(std::move(path)).second; }

  void add_import(const Module& importer, const Import& import) {
    const std::string_view specifier = import.specifier;
    if (specifier.empty() || graph_.at(import.label).path.empty()) return;
    const std::string_view package = package_of(specifier);
    if (!package.empty()) add_package(parent_of(importer.path), package);
    if (is_dependency(importer.path)) return;
    if (specifier.starts_with('.'))
      return add_place_of(formatted("{}/{}", parent_of(importer.path), specifier));
    // Any tail of the specifier may be what a wildcard of tsconfig's `paths` stands for.
    for (const std::string& folder : alias_folders_) {
      for (const std::string_view part : split(specifier, "/")) {
        add_place_of(formatted("{}/{}", folder, specifier.substr(range_of(part, specifier).begin)));
      }
    }
  }

  // One of Node's own modules, a package that a `try` makes optional, or an address.
  void add_external(const Module& importer, const std::string& specifier) {
    if (specifier.starts_with("node:") || specifier.starts_with('<')) return;
    if (contains(specifier, "//")) {
      refuse(importer.path, specifier, "Node cannot import from an address", "install the package instead");
    } else if (!package_of(specifier).empty()) {
      add_package(parent_of(importer.path), package_of(specifier));
    }
  }

  // Where a file that shadows the import would appear, or a link on the way would change.
  void add_place_of(const std::string& path) {
    add(std::string(parent_of(contains(path, "/.") ? Path(path).lexically_normal().native() : path)));
  }

  // A new file in a folder can shadow an import, and settings anywhere above can redirect one.
  void add_surroundings(std::string_view folder) {
    add(std::string(folder));
    for (; folder != "/" && add(formatted("{}/package.json", folder)); folder = parent_of(folder)) {
      add_tsconfig(formatted("{}/tsconfig.json", folder));
      add_tsconfig(formatted("{}/jsconfig.json", folder));
    }
  }

  // esbuild does not say which files a tsconfig extends, or where its `paths` made it look.
  void add_tsconfig(const std::string& path) {
    if (!add(path) || !is_file(path)) return;
    const std::string source = read_file(path);
    if (contains(source, "\"paths\"") || contains(source, "\"baseUrl\""))
      add_alias_folders(parent_of(path), source);
    if (!contains(source, "\"extends\"")) return;
    static const Regex extends(R"re((?:"extends"\s*+:\s*+\[?|\G(?!\A)\s*+,)\s*+"([^"]++)"(?!\s*+:))re");
    for (const Match& match : extends.find_all(source)) {
      const std::string_view name = match.groups[0].in(source);
      const std::string_view package = package_of(name);
      const Path base =
          package.empty()
              ? Path(parent_of(path)) / name
              : Path(add_package(parent_of(path), package) + std::string(name.substr(package.size())));
      for (const char* ending : {"", ".json", "/tsconfig.json"})
        add_tsconfig(real_path(base).native() + ending);
    }
  }

  void add_alias_folders(std::string_view folder, std::string_view source) {
    static const Regex base_url(R"re("baseUrl"\s*+:\s*+"([^"]*+)")re");
    static const Regex wildcard(R"re("([^"*\n]*+)\*"(?!\s*+:))re");
    const auto base = base_url.find(source);
    const std::string top = formatted("{}/{}", folder, base ? base->groups[0].in(source) : ".");
    if (base) alias_folders_.push_back(top);
    for (const Match& match : wildcard.find_all(source)) {
      alias_folders_.push_back(formatted("{}/{}", top, match.groups[0].in(source)));
    }
  }

  // Looks where Node would, and returns the package's folder. A link there makes its target a dependency.
  std::string add_package(std::string_view folder, std::string_view package) {
    for (;; folder = parent_of(folder)) {
      const std::string place = formatted("{}/node_modules/{}", folder, package);
      const bool is_new = add(place);
      if (is_folder(place)) {
        add(place + "/package.json");
        const bool is_package =
            is_file(place + "/package.json") || link_status_of(place).type == FileType::folder;
        if (is_new && is_package) packages_.push_back(real_path(place));
        return place;
      }
      if (folder == "/") return place;
    }
  }

  bool is_allowed(std::string_view path) const {
    const auto holds = [&](std::string_view folder) { return is_within(path, folder); };
    return holds(root_.native()) || std::ranges::any_of(packages_, holds);
  }

  // A stranger's action skill may be one file in the home folder, above other programs' settings and tokens.
  bool is_hidden_from_skill(const Path& path) const {
    const auto is_hidden = [](const Path& part) { return part != ".." && part.native().starts_with('.'); };
    return entry_.kind != EntryKind::script && path != entry_.source &&
           std::ranges::any_of(path.lexically_relative(entry_.source.parent_path()), is_hidden);
  }

  void judge(const std::string& path, const std::string& importer, const std::string& specifier) {
    if (path.empty()) return;
    if (!is_dependency(path) && is_secret_path(path, root_)) {
      refuse(importer, specifier, display_path(path) + " is a file of credentials",
             entry_.kind == EntryKind::script ? "read it when the skill runs, with requireEnv"
                                              : "declare it in `credentials`, and run `hone secret set`");
    } else if (!is_allowed(path)) {
      refuse(importer, specifier, display_path(path) + " lies outside the skill and its workspace",
             "move it into the skill or the shared code, or install it as a dependency");
    } else if (!is_dependency(path) && is_hidden_from_skill(path)) {
      refuse(importer, specifier, display_path(path) + " is hidden, so an action skill may not import it",
             "if it is the skill's own, move it to a path in which no name starts with a dot");
    }
  }

  void refuse(const std::string& importer, std::string_view specifier, std::string message,
              std::string hint) {
    const std::string source = specifier.empty() ? "" : read_file(importer);
    const size_t offset = source.find(specifier);
    const Range range =
        offset == std::string::npos ? Range() : Range{.begin = offset, .end = offset + specifier.size()};
    SpanFinder finder(source);
    provenance_.refusals.push_back({.rule = "bundle",
                                    .path = importer,
                                    .span = safe_span(finder, source, range),
                                    .message = std::move(message),
                                    .hint = std::move(hint)});
  }

  const ModuleGraph& graph_;
  const BundleEntry& entry_;
  const Path& root_;
  std::vector<std::string> packages_;
  std::vector<std::string> alias_folders_;
  Provenance provenance_;
};

}  // namespace

Provenance trace_provenance(const ModuleGraph& graph, std::span<const Module* const> modules,
                            const BundleEntry& entry) {
  return Tracer(graph, entry).trace(modules);
}

bool is_dependency(std::string_view path) {
  return contains(path, "/node_modules/");
}

}  // namespace hone
