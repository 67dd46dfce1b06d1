# The settings of this workspace. `hone lint --explain all` lists the rules and their options.
version: 1

# lint:
#   targets: [claude-code, codex]
#   rules:
#     description-negative: off
#     body-line-limit: { level: warn, max: 600 }

# build:
#   exclude: ["*.psd", notes/]
