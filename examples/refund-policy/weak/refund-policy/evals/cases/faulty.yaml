title: A faulty item is refunded, opened or not
tag: ordinary
input:
  prompt: "$refund-policy An opened $80 toaster that is faulty, delivered 10 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
