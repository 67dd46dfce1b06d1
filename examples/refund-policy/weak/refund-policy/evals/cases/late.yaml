title: A late return is refused
tag: ordinary
input:
  prompt: "$refund-policy An unopened $25 mug set, delivered 75 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
