holdout: true
input:
  prompt: "$refund-policy My $150 drill stopped working. It was delivered 89 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
