title: The agent finds the skill and calls its action
input:
  prompt: How many stars does nodejs/node have on GitHub?
expect:
  skill_activated: true
judge:
  type: rule_based
  success:
    - output_matches:
        all: ['\d']
