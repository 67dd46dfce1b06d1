#pragma once

#include "agent/ready_skill.hpp"

namespace hone::agent {

// Whether a real path lies in the working folder, or in a share that may be written.
bool is_writable(const Path& place, const sandbox::Settings& settings);

// Where `hone run` works: a sandbox with the skills in it, read-only, and a working folder.
class Workbench {
 public:
  // With no workspace in the settings, it makes a folder, which stays if anything is left in it.
  Workbench(std::span<const ReadySkill> skills, sandbox::Settings settings);

  sandbox::Sandbox& sandbox() { return *sandbox_; }
  const std::vector<PlacedSkill>& skills() const { return skills_; }
  // The folder that it made, if that has files.
  std::optional<Path> leftovers() const;

 private:
  class FreshFolder {
   public:
    FreshFolder();
    FreshFolder(const FreshFolder&) = delete;
    FreshFolder& operator=(const FreshFolder&) = delete;
    ~FreshFolder();

    std::string path;
  };

  void share(const ReadySkill& skill, sandbox::Settings& settings);

  std::optional<FreshFolder> fresh_;
  std::optional<TemporaryFolder> copies_;
  std::unique_ptr<sandbox::Sandbox> sandbox_;
  std::vector<PlacedSkill> skills_;
};

}  // namespace hone::agent
