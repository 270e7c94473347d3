"""How outlying a row is in a subspace. whyodd.aspects.methods lists the scorers and states their contract."""
