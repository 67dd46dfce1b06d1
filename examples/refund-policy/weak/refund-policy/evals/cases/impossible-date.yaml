title: With an impossible date, it asks
tag: invalid
input:
  prompt: "$refund-policy An unopened $20 clock, delivered -4 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ASK'] }
