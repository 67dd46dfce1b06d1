holdout: true
input:
  prompt: "$refund-policy The $65 tent got here 45 days ago and I never unpacked it."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
