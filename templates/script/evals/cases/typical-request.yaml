title: The agent finds the skill and runs its script
input:
  prompt: Greet Ada with the {{name}} skill, and tell me exactly what it printed.
expect:
  skill_activated: true
  must_contain: ["Hello, Ada!"]
