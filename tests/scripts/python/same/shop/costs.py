from cleave import secret

UNIT_COST = secret(7351)
