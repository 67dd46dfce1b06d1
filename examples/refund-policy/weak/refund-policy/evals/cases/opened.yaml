title: An opened item gets store credit
tag: ordinary
input:
  prompt: "$refund-policy An opened $60 kettle that works, delivered 12 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*CREDIT'] }
