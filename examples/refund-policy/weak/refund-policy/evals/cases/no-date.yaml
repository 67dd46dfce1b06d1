title: With no date, it asks
tag: invalid
input:
  prompt: "$refund-policy An unopened $45 jacket. I forget when it came."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ASK'] }
