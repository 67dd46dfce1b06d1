title: A fault has longer than 30 days
tag: ordinary
input:
  prompt: "$refund-policy A faulty $120 blender, delivered 55 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
