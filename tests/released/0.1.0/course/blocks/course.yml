order: [middle, mean, spread]
