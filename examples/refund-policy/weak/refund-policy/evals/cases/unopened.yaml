title: An unopened item is refunded
tag: ordinary
input:
  prompt: "$refund-policy An unopened $40 lamp, delivered 5 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
