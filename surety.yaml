include: [models/models.yaml, mutants/mutants.yaml, claims/claims.yaml]
