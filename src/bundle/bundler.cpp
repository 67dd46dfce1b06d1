#include "bundle/bundler.hpp"

#include "bundle/action_flags.hpp"
#include "bundle/bundle_text.hpp"
#include "bundle/provenance.hpp"
#include "bundle/shared_package.hpp"
#include "skill/skill_files.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"
#include "support/secrets.hpp"

namespace hone {
namespace {

constexpr size_t most_entries_together = 64;
constexpr std::string_view unresolved = "Could not resolve \"";

std::string output_name(size_t index) {
  return formatted(".hone-bundle-{}", index);
}

std::vector<std::string> node_flags(const Path& root, const Path& sdk, const BundleOptions& options) {
  std::vector<std::string> flags = {"--platform=node", "--target=node18",
                                    formatted("--alias:hone/zod={}/zod.mjs", sdk.native())};
  for (const std::string_view name : action_sdk_names)
    flags.push_back(formatted("--alias:{}={}/actions.mjs", name, sdk.native()));
  for (const char* package : {"hone", "skill-kits"}) {
    for (const char* entry : {"runtime", "testing"}) {
      flags.push_back(formatted("--alias:{0}/{1}={2}/{1}.mjs", package, entry, sdk.native()));
    }
  }
  // An ES module has no `require`, and CommonJS dependencies need one for Node's own modules.
  flags.push_back(
      formatted(R"(--banner:js=import {{ createRequire as __honeCreateRequire }} from "node:module"; )"
                "const require = __honeCreateRequire({}.url);",
                options.is_test ? import_meta_placeholder : "import.meta"));
  if (options.is_test) {
    flags.push_back(formatted("--define:import.meta={}", import_meta_placeholder));
    flags.push_back(formatted("--define:__dirname={}.dirname", import_meta_placeholder));
    flags.push_back(formatted("--define:__filename={}.filename", import_meta_placeholder));
  } else {
    flags.push_back(formatted("--inject:{}/file-globals.mjs", sdk.native()));
  }
  if (options.minify) flags.emplace_back("--minify");
  if (options.source_map) {
    flags.insert(flags.end(), {"--sourcemap=inline", "--sources-content=false",
                               formatted("--source-root=file://{}/", percent_encode(root.native()))});
  }
  return flags;
}

esbuild::Request request_for(std::span<const BundleEntry> entries, const Path& sdk,
                             const BundleOptions& options) {
  const EntryKind kind = entries[0].kind;
  const bool is_sandboxed = kind == EntryKind::sandboxed_actions;
  esbuild::Request request{
      .folder = entries[0].root,
      .flags = is_sandboxed ? sandbox_flags() : node_flags(entries[0].root, sdk, options)};
  request.flags.insert(request.flags.end(), {"--bundle", "--format=esm", "--charset=utf8", "--metafile",
                                             "--out-extension:.js=.mjs", "--outdir=.", "--log-level=silent"});
  if (kind != EntryKind::script) request.flags.emplace_back("--loader:.md=text");
  if (kind != EntryKind::script && !is_sandboxed) {
    for (const char* name : {"zod", "zod/v3"}) request.aliases.emplace(name, sdk / "zod.mjs");
  }
  if (const Workspace* workspace = entries[0].workspace) {
    if (auto shared = shared_package_of(*workspace)) request.aliases.emplace(shared->name, shared->entry);
  }
  for (const BundleEntry& entry : entries)
    request.entries.emplace_back(output_name(request.entries.size()), entry.source);
  if (kind == EntryKind::scripted_actions) {
    request.aliases.emplace("hone:skill", entries[0].source);
    request.entries[0].second = sdk / "actions-entry.mjs";
  }
  return request;
}

// The entry of a built action skill is the SDK's, which can be pointed at only one skill in a request.
bool can_share_request(const BundleEntry& first, const BundleEntry& other) {
  return first.root == other.root && first.kind == other.kind && first.kind != EntryKind::scripted_actions;
}

// Some of esbuild's notes suggest flags that hone does not have, or lead up to a second excerpt.
std::string hint_for(const esbuild::Message& message) {
  if (message.text.starts_with("No loader")) return R"(to import it as text, add `with { type: "text" }`)";

  if (!message.text.starts_with(unresolved))
    return contains(message.note, "\"--") || message.note.ends_with(':') ? "" : message.note;
  const std::string_view name = std::string_view(message.text).substr(unresolved.size());
  if (is_one_of(name.substr(0, name.find_first_of("/\"")), {"hone", "skill-kits"}))
    return "the SDK is `hone/runtime` and `hone/testing`, and for actions `hone/sdk`";
  if (name.starts_with("@skills/shared\""))
    return "shared code starts at shared/src/index.ts, in a workspace";
  if (name.starts_with('.') || name.starts_with('/')) return "check the path, and its letter case";
  return "add the package to package.json, and run `pnpm install`";
}

Diagnostic to_diagnostic(const esbuild::Message& message, Level level, const BundleEntry& entry) {
  const std::string path = path_of_label(message.file, entry.root);
  Diagnostic diagnostic{.rule = "bundle",
                        .level = level,
                        .path = path.empty() ? entry.source.native() : path,
                        .message = mask_secrets(message.text),
                        .hint = mask_secrets(hint_for(message))};
  if (path.empty()) return diagnostic;
  SpanFinder finder(message.line_text);
  diagnostic.span =
      safe_span(finder, message.line_text, {.begin = message.column, .end = message.column + message.length});
  diagnostic.span.line = message.line;
  // A stranger's skill must not get a file of the user's printed by importing it.
  if ((!is_within(std::string_view(path), entry.root.native()) && !is_dependency(path)) ||
      is_secret_path(path, entry.root)) {
    diagnostic = {.rule = "bundle", .level = level, .path = path, .message = "this file cannot be bundled"};
  }
  return diagnostic;
}

Bundle failure_of(const BundleEntry& entry, const esbuild::Response& response) {
  Bundle bundle;
  for (const esbuild::Message& error : response.errors) {
    const Diagnostic& diagnostic = bundle.diagnostics.emplace_back(to_diagnostic(error, Level::error, entry));
    if (!error.text.starts_with(formatted("{}.", unresolved))) continue;
    // The missing file will appear in, or below, the nearest folder on its path.
    Path folder = real_path(Path(parent_of(diagnostic.path)) / error.text.substr(unresolved.size()));
    while (!is_folder(folder)) folder = folder.parent_path();
    bundle.influences.push_back(folder);
  }
  return bundle;
}

Bundle finish(const BundleEntry& entry, const std::string& output, const esbuild::Response& response,
              const ModuleGraph& graph, const BundleOptions& options) {
  const std::vector<const Module*> modules = graph.modules_of(output);
  const std::string& code = response.outputs.at(output);
  Bundle bundle{.code =
                    options.is_test ? with_own_import_meta(code, modules) : with_short_labels(code, modules)};
  if (entry.kind == EntryKind::sandboxed_actions) bundle.own_code = own_code_in(code, modules);
  for (const Module* module : modules) {
    if (!module->path.empty()) bundle.inputs.push_back(module->path);
  }
  if (!options.is_test) {
    Provenance provenance = trace_provenance(graph, modules, entry);
    bundle.diagnostics = std::move(provenance.refusals);
    bundle.influences.assign(provenance.influences.begin(), provenance.influences.end());
  }
  for (const esbuild::Message& warning : response.warnings) {
    const std::string path = path_of_label(warning.file, entry.root);
    if (is_one_of(path, bundle.inputs) || is_one_of(path, bundle.influences)) {
      bundle.diagnostics.push_back(to_diagnostic(warning, Level::warn, entry));
    }
  }
  return bundle;
}

}  // namespace

BundleEntry entry_of(const SkillLocation& skill) {
  const bool has_actions = !skill.action_source.empty();
  return {.source = has_actions ? real_path(skill.action_source) : Path(skill.folder) / entry_source,
          .root = boundary_of(skill),
          .workspace = skill.workspace(),
          .kind = has_actions ? EntryKind::scripted_actions : EntryKind::script};
}

// Entries of one root go in one request, in which esbuild parses the SDK and shared code only once. Its work
// for each entry grows with the files of the whole request, so a very large one would take quadratic time.
std::vector<Bundle> Bundler::bundle(std::span<const BundleEntry> entries, const BundleOptions& options) {
  std::vector<Bundle> bundles;
  while (!entries.empty()) {
    size_t count = 1;
    while (count < std::min(entries.size(), most_entries_together) &&
           can_share_request(entries[0], entries[count]))
      ++count;
    std::ranges::move(bundle_together(entries.first(count), options), std::back_inserter(bundles));
    entries = entries.subspan(count);
  }
  return bundles;
}

std::vector<Bundle> Bundler::bundle_together(std::span<const BundleEntry> entries,
                                             const BundleOptions& options) {
  const Path sdk = sdk_.prepare();
  const esbuild::Request request = request_for(entries, sdk, options);
  // If this throws, the service is in an unknown state and is dropped.
  std::unique_ptr<esbuild::Service> service =
      service_ ? std::move(service_) : std::make_unique<esbuild::Service>();
  esbuild::Response response = service->build(request);
  service_ = std::move(service);
  for (esbuild::Message& error : response.errors) {
    error.text = replace_all(error.text, sdk.lexically_relative(request.folder).native(), "hone");
  }

  std::vector<Bundle> bundles(entries.size());
  if (response.errors.empty()) {
    const ModuleGraph graph(response.metafile, request.folder, sdk);
    const auto finish_one = [&](size_t index) {
      bundles[index] = finish(entries[index], output_name(index) + ".mjs", response, graph, options);
    };
    parallel_for(entries.size(), finish_one, 8);
  } else if (entries.size() == 1) {
    bundles[0] = failure_of(entries[0], response);
  } else {
    // One error voids the whole request, and does not say which entries led to it.
    bundles = bundle_together(entries.first(entries.size() / 2), options);
    std::ranges::move(bundle_together(entries.subspan(entries.size() / 2), options),
                      std::back_inserter(bundles));
  }
  return bundles;
}

}  // namespace hone
