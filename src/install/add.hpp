#pragma once

#include "install/change.hpp"
#include "install/package.hpp"

namespace hone::install {

struct AddOptions {
  Layout layout;      // A skill that is installed keeps its agents, and gains these.
  std::string alias;  // Another name to install a single skill under.
  bool force = false;
};

// Throws if any one of them cannot be added, so that it is all or nothing.
Plan plan_add(const Installation& installation, const Source& source, std::vector<Package> packages,
              const AddOptions& options);

// The one way from a package to a change, for add, install and update alike. It audits the package unless the
// lock already vouches for it.
Change change_for(const Installation& installation, const std::string& name, const Source& source,
                  Package package, const Layout& layout);

// The agents of both. It copies if either does.
Layout merged(Layout layout, const Layout& more);

}  // namespace hone::install
