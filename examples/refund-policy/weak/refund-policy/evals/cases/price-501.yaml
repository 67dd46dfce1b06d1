title: $501 needs a manager
tag: boundary
input:
  prompt: "$refund-policy An unopened $501 camera, delivered 8 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ESCALATE'] }
