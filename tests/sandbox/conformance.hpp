#pragma once

#include <gtest/gtest.h>

#include "sandbox/sandbox.hpp"

// What every back end must do. A file instantiates it with a function that gives its settings:
//   INSTANTIATE_TEST_SUITE_P(Machine, Conformance, testing::Values(machine_settings));
namespace hone::sandbox {

using SettingsMaker = Settings (*)();

class Conformance : public testing::TestWithParam<SettingsMaker> {
 protected:
  Sandbox& box() {
    if (!box_) box_ = open_sandbox(settings);
    if (settings.metadata.contains("warm")) box_->warm_up();
    return *box_;
  }

  Result shell(const std::string& script) { return box().run({.arguments = {"sh", "-c", script}}); }
  std::string in_workspace(const std::string& path) { return box().workspace() + "/" + path; }

  Settings settings = GetParam()();

 private:
  std::unique_ptr<Sandbox> box_;
};

}  // namespace hone::sandbox
