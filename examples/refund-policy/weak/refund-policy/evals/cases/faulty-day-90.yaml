title: Day 90 is in time for a fault
tag: boundary
input:
  prompt: "$refund-policy A faulty $70 radio, delivered 90 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
