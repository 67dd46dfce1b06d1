title: Lists what is open, without pull requests
input:
  prompt: Which issues are open in example/widgets?
expect:
  skill_activated: true
judge:
  type: rule_based
  success:
    - output_contains:
        all: [Crash on an empty config file, Support a dark theme]
  failure:
    - output_contains:
        any: [Update dependencies]
