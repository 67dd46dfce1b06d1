holdout: true
input:
  prompt: "$refund-policy The $110 heater I received 4 months ago has broken."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
