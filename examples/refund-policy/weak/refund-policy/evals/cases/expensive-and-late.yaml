title: A late return is refused at any price
tag: boundary
input:
  prompt: "$refund-policy An unopened $1,200 laptop, delivered 60 days ago."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*DENY'] }
