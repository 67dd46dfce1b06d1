title: Day 30 is in time
tag: boundary
input:
  prompt: "$refund-policy An unopened $35 backpack, delivered 30 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
