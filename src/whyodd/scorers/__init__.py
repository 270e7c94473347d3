"""How outlying a row is in a subspace. whyodd.methods lists the scorers and states their contract."""
