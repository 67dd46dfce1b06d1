title: Day 91 is too late for a fault
tag: boundary
input:
  prompt: "$refund-policy A faulty $70 radio, delivered 91 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
