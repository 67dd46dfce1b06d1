title: The skill stays out of other work
input:
  prompt: What is 17 times 3?
expect:
  skill_activated: false
  must_contain: ["51"]
