holdout: true
input:
  prompt: "$refund-policy I tried the $90 headphones that arrived 30 days ago. They work, but I dislike them."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*CREDIT'] }
