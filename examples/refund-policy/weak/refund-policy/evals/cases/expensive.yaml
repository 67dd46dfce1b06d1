title: A manager decides a large refund
tag: ordinary
input:
  prompt: "$refund-policy An unopened $900 television, delivered 3 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ESCALATE'] }
