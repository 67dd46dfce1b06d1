title: The agent finds the skill and follows it
input:
  # Put a request here as a user would write it, without naming the skill.
  prompt: Use the {{name}} skill.
expect:
  skill_activated: true
judge:
  type: agent_judge
  criteria:
    - The agent asks for what the task needs, rather than guessing.
