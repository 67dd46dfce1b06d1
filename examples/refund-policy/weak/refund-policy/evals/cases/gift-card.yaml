title: A gift card is never refunded
tag: ordinary
input:
  prompt: "$refund-policy An unused $50 gift card, delivered 2 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
