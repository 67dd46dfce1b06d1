title: Day 31 is too late
tag: boundary
input:
  prompt: "$refund-policy An unopened $35 backpack, delivered 31 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
