holdout: true
input:
  prompt: "$refund-policy Yesterday I downloaded a $12 e-book by mistake."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
