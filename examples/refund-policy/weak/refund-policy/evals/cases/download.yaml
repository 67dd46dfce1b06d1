title: A download is never refunded
tag: ordinary
input:
  prompt: "$refund-policy A $15 music download, delivered 1 day ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
