title: $500 needs no manager
tag: boundary
input:
  prompt: "$refund-policy An unopened $500 camera, delivered 8 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
