include: [models/models.yaml]
