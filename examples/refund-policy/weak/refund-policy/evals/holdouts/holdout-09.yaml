holdout: true
input:
  prompt: "$refund-policy The $499 monitor that came 20 days ago is still in its sealed carton."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
